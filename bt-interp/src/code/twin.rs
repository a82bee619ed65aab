//! The same tree with thresholds, which would slow each tick a little. So only an agent that an edit leaves at one
//! runs it, and it is compiled for the first of those.

use crate::code::Code;
use std::sync::{Arc, OnceLock};

pub(crate) struct Twin {
    compile: Box<dyn Fn() -> Code + Send + Sync>,
    code: OnceLock<Arc<Code>>,
}

impl Twin {
    pub fn new(compile: impl Fn() -> Code + Send + Sync + 'static) -> Twin {
        Twin { compile: Box::new(compile), code: OnceLock::new() }
    }
}

impl Code {
    pub fn with_thresholds(self: &Arc<Self>) -> &Arc<Code> {
        let Some(Twin { compile, code }) = &self.twin else { return self };
        code.get_or_init(|| Arc::new(Code { program: self.program, shape: self.shape.clone(), ..compile() }))
    }
}

//! The trait methods that every kind of agent implements alike.

/// The methods of `Tree`, by inherent ones.
macro_rules! forward_tree {
    ($env:ty) => {
        #[inline]
        fn tick(&mut self, env: &mut $env) -> Status {
            Self::tick(self, env)
        }

        fn tick_with(&mut self, env: &mut $env, observer: &mut dyn Observer) -> Status {
            Self::tick_with(self, env, observer)
        }

        fn halt(&mut self, env: &mut $env) {
            Self::halt(self, env);
        }

        fn halt_with(&mut self, env: &mut $env, observer: &mut dyn Observer) {
            Self::halt_with(self, env, observer);
        }

        fn reset(&mut self, env: &mut $env) {
            Self::reset(self, env);
        }

        fn stop(&mut self, env: &mut $env) -> Status {
            self.stop_before(env, Audience::none())
        }

        fn stop_with(&mut self, env: &mut $env, observer: &mut dyn Observer) -> Status {
            self.stop_before(env, Audience::observed(observer))
        }

        #[inline]
        fn poll(&mut self, env: &mut $env, waker: &Waker) -> (Status, Due) {
            self.poll_unobserved(env, waker)
        }

        fn poll_with(&mut self, env: &mut $env, waker: &Waker, observer: &mut dyn Observer) -> (Status, Due) {
            let alarm = Alarm::new();
            let status = self.tick_before(env, Audience::observed(observer).polling(waker, &alarm));
            alarm.tell(polled(status, alarm.due()), &self.description(), observer)
        }

        fn poll_stop(&mut self, env: &mut $env, waker: &Waker) -> (Status, Due) {
            let alarm = Alarm::new();
            polled_stop(self.stop_before(env, Audience::none().polling(waker, &alarm)), alarm.due())
        }

        fn poll_stop_with(
            &mut self,
            env: &mut $env,
            waker: &Waker,
            observer: &mut dyn Observer,
        ) -> (Status, Due) {
            let alarm = Alarm::new();
            let status = self.stop_before(env, Audience::observed(observer).polling(waker, &alarm));
            alarm.tell(polled_stop(status, alarm.due()), &self.description(), observer)
        }
    };
}

/// The methods of `Inspect`, by those of the field `machine`.
macro_rules! forward_inspect {
    () => {
        fn description(&self) -> Description<'_> {
            self.machine.description()
        }

        fn variables(&self, visit: &mut dyn FnMut(Variable<'_>)) {
            self.machine.variables(visit);
        }

        fn resume_points(&self, visit: &mut dyn FnMut(u32)) {
            self.machine.resume_points(visit);
        }

        fn outline_text(&self) -> &str {
            self.machine.code.outline_text()
        }

        fn lend_plain(&mut self, visit: &mut bracetree_runtime::engine::Lend<'_>) {
            self.machine.lend_plain(visit);
        }
    };
}

pub(crate) use {forward_inspect, forward_tree};

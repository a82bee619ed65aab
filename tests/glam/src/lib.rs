//! rustc holds every line of `include "bracetree:glam"` to the real crate, and both engines compute with it.

#![cfg(test)]

macro_rules! with {
    ($glam:ident) => {
        mod $glam {
            use ::$glam::{Quat, Vec2, Vec3};
            use trees::Status;

            trees::behavior_tree! {
                #[dynamic]
                trait Pilot;
                include "bracetree:glam";
                include "src/steer.btc";
                node Go { in to: Vec2 } -> ()
            }

            impl Pilot for Vec<Vec2> {
                fn go(&mut self, p: GoPorts) {
                    self.push(*p.to);
                }
            }

            #[test]
            fn it_goes_only_where_it_faces() {
                let program = PilotProgram::parse(include_str!("steer.btc")).unwrap();
                let (at, goal) = (Vec3::new(4.0, 2.0, 0.0), Vec3::new(-6.0, 2.0, 0.0));
                let left = Quat::from_rotation_y(std::f32::consts::FRAC_PI_2);
                for (facing, status, gone) in [
                    (left, Status::Success, vec![Vec2::new(1.0, 2.0)]),
                    (Quat::IDENTITY, Status::Failure, Vec::new()),
                ] {
                    let (mut compiled, mut places) = (Main::new(), Vec::new());
                    let board = &mut compiled.blackboard;
                    (board.at, board.goal, board.facing) = (Some(at), Some(goal), Some(facing));
                    assert_eq!((compiled.tick(&mut places), &places), (status, &gone));

                    let (mut loaded, mut places) = (program.instantiate("main").unwrap(), Vec::new());
                    loaded.set("at", at).unwrap();
                    loaded.set("goal", goal).unwrap();
                    loaded.set("facing", facing).unwrap();
                    assert_eq!((loaded.tick(&mut places), &places), (status, &gone));
                }
            }
        }
    };
}

with!(newest);
with!(oldest);

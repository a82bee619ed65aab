//! Fields that are read, assigned and bound to ports.

colony_cases! {
    a_field_is_assigned_in_place {
        tree main(inout pose: Pose) = Sequence {
            pose.at.x += 1  pose.at *= 2  pose.title = pose.title + "e"  pose.gear = Gear::Neutral
            Show (value <- pose.at)  Show (value <- pose.name())  pose.gear == Gear::Neutral
        }
    } |t| {
        t.tick_with_fault(F, "", "`pose` is unset");
        set!(t, pose = Pose::example());
        t.tick(S, r#"Vec2 { x: 4.0, y: 4.0 }, "Anne""#);
    }

    a_tuple_struct_has_numbered_fields {
        tree main(inout id: Id) = Sequence { id.0 += 2  Show (value <- id.0.max(1)) }
    } |t| {
        set!(t, id = Id(3));
        t.tick(S, "5");
    }

    a_port_may_be_bound_to_a_field {
        tree main(inout v: Vec2) = Sequence {
            Locate (x -> v.y, y -> v.x)  Show (value <- v)
            Nudge (x <-> v.x, by <- v.y)  Show (value <- v)
            Swap (a <-> v.x, b <-> v.y)  Aim (at <- v, x -> v.y)
        }
    } |t| {
        t.tick_with_fault(F, "", "`v` is unset");
        set!(t, v = Vec2::ZERO);
        t.tick(S, "Vec2 { x: 8.0, y: 7.0 }, Vec2 { x: 15.0, y: 7.0 }");
        t.holds("v = Vec2 { x: 7.0, y: 7.0 }");
    }

    the_parts_of_a_value_that_is_not_clone_are_lent {
        tree main = Sequence {
            Forge (tool)
            while !tool.is_worn() { Bump (n <-> tool.uses) }
            Aim (at <- tool.head, x)
            Heft (tool, uses)
        }
    } |t| {
        t.tick(R, "");
        t.tick(R, "");
        t.tick(S, "");
        t.holds("x = 5.0; uses = 2");
    }
}

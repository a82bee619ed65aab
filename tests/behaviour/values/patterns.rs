//! Patterns that bind, and ranges.

colony_cases! {
    a_name_takes_each_new_value_and_only_a_new_arm_restarts {
        tree main(in job: Job = Job::Idle) = match job {
            Job::Haul(item) => Go (to <- item.get() as i32),
            Job::Build { size: 0, .. } | Job::Idle => A,
            Job::Build { at, size: 1..=9 } => Show (value <- at.y),
            Job::Say(word) => Show (value <- word),
            _ => B,
        }
    } |t| {
        t.tick(S, "A start S");
        set!(t, job = Job::Haul(Id(1)));
        t.tick(R, "Go(1) start R");
        set!(t, job = Job::Haul(Id(2)));
        t.tick(R, "Go(2) resume R");
        set!(t, job = Job::Build { at: Vec2::new(1.0, 2.0), size: 9 });
        t.tick(S, "Go halt, 2.0");
        set!(t, job = Job::Build { at: Vec2::ZERO, size: 10 });
        t.tick(S, "B start S");
        set!(t, job = Job::Say("hi".into()));
        t.tick(S, r#""hi""#);
    }

    a_select_binds_on_every_tick_under_while_and_once_under_if {
        tree main = select {
            while let Some(foe) = self.nearest(3) && foe.get() > 1 => Go (to <- foe.get() as i32),
            if let Job::Haul(item) = self.order() => Go (to <- item.get() as i32 + 100),
            _ => A,
        }
    } |t| {
        t.tick(R, "A start R");
        t.at(7).tick(R, "A halt, Go(107) start R");
        t.at(8).tick(R, "Go(107) resume R");
        t.at(2).tick(R, "Go halt, Go(2) start R");
        t.at(3).tick(R, "Go(3) resume R");
    }

    an_unset_variable_is_none_and_no_fault_beneath_a_guard {
        tree main(in who: Id, in job: Job) = select {
            while let Some(me) = who => Show (value <- me),
            while job != None => match job { Job::Haul(_) => A, _ => B },
            _ => match job { None => C, Some(_) => D },
        }
    } |t| {
        t.tick(S, "C start S");
        set!(t, job = Job::Idle);
        t.tick(S, "B start S");
        set!(t, who = Id(1));
        t.tick(S, "Id(1)");
    }

    variants_are_made_and_numbers_fall_in_ranges {
        tree main(in me: Id) = Sequence {
            job = (Job::Build { size: 2, at: self.base() })
            Show (value <- job)
            Show (value <- Job::Haul(me))
            match self.millis() { ..1 => A, 1..5 | 9 => B, _ => C }
        }
    } |t| {
        set!(t, me = Id(1));
        let shown = "Build { at: Vec2 { x: 3.0, y: 4.0 }, size: 2 }, Haul(Id(1))";
        for (time, leaf) in [(0, 'A'), (4, 'B'), (5, 'C'), (9, 'B')] {
            t.at(time).tick(S, &format!("{shown}, {leaf} start S"));
        }
    }
}

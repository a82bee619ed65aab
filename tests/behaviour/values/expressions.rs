//! Methods, operators, queries and lists.

colony_cases! {
    operators_functions_and_constants_are_rusts {
        tree main(in v: Vec2 = Vec2::ZERO, in me: Id) = Sequence {
            w = -(v + Vec2::new(1, 2)) * 2.0 - self.base()
            d = w.dot(self.base()) + SIGHT
            same = w == v || w != w
            lower = me < me || me.get() == 3
            Show (value <- (w * 0.5).x)
        }
    } |t| {
        set!(t, me = Id(3));
        t.tick(S, "-2.5");
        t.holds("w = Vec2 { x: -5.0, y: -8.0 }; d = -35.0; same = false; lower = true");
    }

    a_query_is_asked_on_every_tick_and_may_feed_any_port {
        tree main(in pose: Pose) = Sequence {
            text = self.greeting(pose.name() + "!") + "?"
            Timeout (time <- 1ms * (self.millis() as f32 + 0.5)) { Go (to <- self.millis() * 2) }
        }
    } |t| {
        set!(t, pose = Pose::example());
        t.at(4).tick(R, "Go(8) start R");
        t.at(6).tick(S, "Go(12) resume S");
        t.holds(r#"text = "hi Ann!?""#);
    }

    a_query_may_score_and_count {
        tree main = Parallel (success_count <- self.millis().clamp(1, 2)) {
            Utility { #[score = self.millis()] A  #[score = 5] B }
            Repeat (n <- self.millis().min(2)) { P }
        }
    } |t| {
        t.at(3).tick(R, "B start R, P S");
        t.at(9).tick(S, "B halt, A start S, P S");
    }

    numbers_have_methods_casts_and_bits {
        tree main(in n: i32 = -300, in byte: u8 = 0b1100, in f: f32 = -2.5, in places: i32 = 2) = Sequence {
            a = n.abs().max(7)  b = n as u8  c = f as u8  d = f.abs().min(2)  e = 1s * d / 4.0
            bits = (byte & 4 | 1) ^ !byte >> 4
            shifted = byte << places
        }
    } |t| {
        t.tick(S, "");
        t.holds("a = 300; b = 212; c = 0; d = 2.0; e = 500ms; bits = 10; shifted = 48");
        set!(t, places = 8);
        t.tick_with_fault(F, "", "arithmetic overflowed");
        set!(t, n = i32::MIN);
        t.tick_with_fault(F, "", "arithmetic overflowed");
    }

    an_index_out_of_range_fails_the_node {
        tree main(in pose: Pose, in at: i32 = 1) = Sequence {
            var list: Vec<i32> = [7, 8, 9]
            Push (item <- list.len() as i32, list)
            Show (value <- list[at] + [1, 2, 3][at])
            Show (value <- pose.seen[at])
            found = list.contains(3) && pose.seen.contains(pose.seen[0]) && !list.is_empty()
            for who in pose.seen { Show (value <- who.get()) }
        }
    } |t| {
        set!(t, pose = Pose::example());
        t.tick(R, "10, Id(5), 4");
        t.tick(S, "5");
        t.holds("list = [7, 8, 9, 3]; found = true");
        set!(t, at = 2);
        t.tick_with_fault(F, "12", "an index is out of range");
        for at in [-1, 3, 4, i32::MAX] {
            set!(t, at = at);
            t.tick_with_fault(F, "", "an index is out of range");
        }
    }

    none_unsets_and_an_option_sets_or_unsets {
        tree main = Sequence {
            var who: Id
            var kept: Option<Id> = None
            who = self.nearest(SIGHT)
            if who == None { A } else { kept = (Some(who))  forget (who)  who == None && kept != None }
        }
        tree forget(inout who) = who = None
    } |t| {
        t.tick(S, "A start S");
        t.holds("kept = None");
        t.at(5).tick(S, "");
        t.holds("who = (unset); kept = Some(Id(5))");
    }
}

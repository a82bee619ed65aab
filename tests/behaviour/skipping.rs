//! `Skip`, and what each parent makes of it. `ForceFailure` passes a skip on, so it shows one as a success.

cases! {
    lists_go_on_and_are_skipped_with_all_their_children {
        tree main(in off: bool = true, in late: bool = true) = Fallback {
            Sequence { Skip (when <- off) { A }  select { while late == false => B, _ => Skip } }
            Skip { D }
            C
        }
    } |t| {
        t.tick_with_endings("C start F", "2 Success, 5 Failure, 7 Success, 4 Success, 1 Success, 8 Success, 10 Failure, 0 Failure");
        set!(t, late = false);
        t.tick(R, "B start R");
        set!(t, late = true);
        t.tick(S, "B halt, C start S");
        set!(t, off = false, late = false);
        t.tick(R, "A start S, B start R");
        set!(t, off = true, late = true);
        t.tick(S, "B halt");
    }

    a_parallel_ticks_a_skipped_child_again {
        tree main(in off: bool = true, in needed: i32 = 2) =
            ForceFailure { Parallel (success_count <- needed) { Skip (when <- off) { A }  Skip (when <- needed == 1) { B } } }
    } |t| {
        t.tick(R, "B start S");
        t.tick(R, "");
        set!(t, off = false);
        t.tick(F, "A start S");
        set!(t, off = true, needed = -1);
        t.tick(F, "B start S");
        set!(t, needed = 1);
        t.tick(S, "");
    }

    it_wins_no_race_and_holds_as_no_condition {
        tree main = Sequence { Race { Skip { D }  A }  if (Skip { D }) { D } else { B }  select { while (Skip { P }) => D, _ => C } }
    } |t| {
        t.tick(R, "A start R");
        t.tick(S, "A resume S, B start S, C start S");
    }

    it_crosses_regions_and_shared_subtrees {
        tree optional(in off: bool) = select { while off == false => W, _ => Skip }
        tree main(in first: bool = true, in second: bool = false) =
            ForceFailure { TryCatch { optional (off <- first)  ReactiveFallback { Skip  optional (off <- second) }  C } }
    } |t| {
        t.tick(R, "W start R");
        set!(t, second = true);
        t.tick(R, "W halt, W winds R");
        t.tick(S, "W winds S");
        set!(t, first = false);
        t.tick(F, "W start S");
    }

    a_sequence_with_memory_does_not_pause_after_it {
        tree main = SequenceWithMemory { Skip  A  Skip  B }
    } |t| {
        t.tick(R, "A start S");
        t.tick(S, "B start S");
    }
}

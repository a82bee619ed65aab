//! Nav2's control nodes.

cases! {
    a_recovery_node_retries_within_the_tick {
        tree main = RecoveryNode (number_of_retries <- 2) { A B }
    } |t| {
        t.tick(R, "A start F, B start S, A start F, B start R");
        t.tick(F, "B resume S, A start F");
        t.tick(F, "A start F, B start F");
        t.tick(S, "A start F, B start S, A start S");
    }

    a_pipeline_keeps_its_rate_controller_until_it_ends {
        tree main = PipelineSequence { A  RateController (hz <- 4) { B }  W }
    } |t| {
        t.tick(R, "A start R");
        t.tick(R, "A resume S, B start S, W start R");
        t.at(249).tick(R, "A start R, W resume R");
        t.at(250).tick(R, "A resume R, B start S, W resume R");
        t.tick(R, "A resume F, W halt, W winds R");
        t.tick(F, "W winds S");
        t.tick(R, "A start R");
        t.tick(S, "A resume S, B start S, W start S");
    }

    a_nonblocking_sequence_needs_all_in_one_tick {
        tree main = NonblockingSequence { A  RateController (hz <- 10) { B } }
    } |t| {
        t.tick(R, "A start R, B start S");
        t.at(99).tick(R, "A resume S");
        t.at(100).tick(F, "A start R, B start F, A halt");
        t.tick(S, "A start S, B start S");
    }

    a_round_robin_goes_on_after_a_success_and_is_rewound_by_a_halt {
        tree main(in wraps: bool = true) = RoundRobin (wrap_around <- wraps) { A B C }
    } |t| {
        t.tick(S, "A start S");
        t.tick(R, "B start F, C start R");
        t.tick(F, "C resume F, A start F");
        t.tick(R, "A start F, B start R");
        t.halt("B halt");
        set!(t, wraps = false);
        t.tick(S, "A start F, B start S");
        t.tick(F, "C start S");
    }

    a_persistent_sequence_follows_its_variable {
        tree main(inout step: i32 = 0) = PersistentSequence (current_child_idx <-> step) { A W B }
    } |t| {
        t.tick(R, "A start S, W start R");
        t.halt("W halt, W winds S");
        t.tick(R, "W start R");
        set!(t, step = 2);
        t.tick(R, "W halt, W winds R");
        t.tick(F, "W winds S, B start F");
        t.holds("step = 0");
        set!(t, step = 3);
        t.tick(S, "");
        set!(t, step = -1);
        t.tick(F, "");
    }
}

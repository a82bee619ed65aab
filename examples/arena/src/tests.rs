use super::*;
use map::{Cell, Tile};

fn program() -> ArenaProgram {
    ArenaProgram::from_file(TREES).unwrap()
}

/// What a headless run prints. `FILE` stands for `file`.
fn headless(flags: &str, file: &std::path::Path) -> Result<String> {
    let flags = flags.split(' ').map(|flag| if flag == "FILE" { file.as_os_str() } else { flag.as_ref() });
    let options =
        Options::try_parse_from(["arena", "--headless"].map(AsRef::as_ref).into_iter().chain(flags))?;
    let mut printed = Vec::new();
    run(&options, &mut printed)?;
    Ok(String::from_utf8(printed)?)
}

#[test]
fn one_seed_gives_one_checksum_on_both_engines_and_across_a_save() -> Result<()> {
    let folder = tempfile::tempdir()?;
    let arena = |flags: &str| headless(flags, &folder.path().join("save.json"));
    let whole = arena("--seed 7 --ticks 1000")?;
    assert!(whole.contains("tick 1000: checksum") && !whole.contains(" 0 "), "{whole}");
    assert_ne!(arena("--seed 8 --ticks 1000")?, whole);
    assert_eq!(arena("--seed 7 --ticks 1000 --engine interpreted")?, whole);
    for first in ["compiled", "interpreted"] {
        arena(&format!("--seed 7 --ticks 500 --engine {first} --save FILE"))?;
        for second in ["compiled", "interpreted"] {
            let resumed = arena(&format!("--resume FILE --ticks 500 --engine {second}"))?;
            assert_eq!(resumed, whole, "{first}, then {second}");
        }
    }
    Ok(())
}

#[test]
fn a_game_may_change_engines_at_any_tick_and_may_be_watched() -> Result<()> {
    let (program, live) = (program(), Live::serve(0)?);
    let (mut steady, mut changing) = (Game::new(World::new(3, 8), None)?, Game::new(World::new(3, 8), None)?);
    steady.show_in(&live);
    for round in 0..20 {
        changing = Game::resume(&changing.save(), (round % 2 == 0).then_some(&program))?.0;
        for _ in 0..23 {
            steady.tick();
            changing.tick();
        }
        assert_eq!(changing.save(), steady.save(), "round {round}");
    }
    Ok(())
}

#[test]
fn the_agents_trees_have_sixty_nodes_and_every_node_of_every_tree_is_reached() -> Result<()> {
    // Agents get stuck in a crowd, and a raider gets through on a nearly empty map.
    let (mut crowded, mut game) = (Game::new(World::new(1, 24), None)?, Game::new(World::new(1, 4), None)?);
    crowded.profile = Some(Profile::with_clock(Default::default));
    (0..2500).for_each(|_| crowded.tick());
    game.profile = crowded.profile;
    (0..2500).for_each(|_| game.tick());

    let (profile, mut missed) = (game.profile.unwrap(), Vec::new());
    // The two bases, and an agent of each team.
    for (id, brain) in game.brains[..4].iter_mut().enumerate() {
        let tree = brain.tree().description();
        assert!(id < 2 || tree.node_count() >= 60, "{} has {} nodes", tree.name(), tree.node_count());
        assert_eq!(profile.nodes_of(&tree).count(), tree.node_count());
        for (node, _) in profile.nodes_of(&tree).filter(|(_, tally)| tally.ticks == 0) {
            missed.push(node.path().fold(tree.name().to_owned(), |path, node| format!("{path} > {node}")));
        }
    }
    assert!(missed.is_empty(), "never reached: {missed:#?}");
    Ok(())
}

#[test]
fn no_claim_outlasts_its_miner_even_across_an_edit() -> Result<()> {
    let edited = "include \"nodes.btc\"; tree main = AlwaysRunning  pub tree spawner = AlwaysRunning";
    let folder = tempfile::tempdir()?;
    for name in ["arena.btc", "nodes.btc"] {
        fs::copy(PathBuf::from(TREES).with_file_name(name), folder.path().join(name))?;
    }
    for name in ["red.btc", "blue.btc"] {
        fs::write(folder.path().join(name), edited)?;
    }
    let mut game = Game::new(World::new(2, 12), Some(&program()))?;
    while game.world.tick < 1000 || claims(&game) == 0 {
        game.tick();
        let trees = game.brains.iter_mut().flat_map(|brain| bracetree::Running::of(brain.tree()));
        let miners = trees.filter(|node| node.title() == "Mine").count();
        assert_eq!(claims(&game), miners, "tick {}", game.world.tick);
        assert!(game.world.tick < 2000, "nobody mines");
    }
    game.update(&ArenaProgram::from_file(folder.path().join("arena.btc"))?)?;
    assert_eq!(claims(&game), 0);
    Ok(())
}

#[test]
fn a_save_outlasts_an_edit_and_leaks_no_claim() -> Result<()> {
    let folder = tempfile::tempdir()?;
    let edited = |from: &str, to: &str| -> Result<ArenaProgram> {
        for name in ["arena.btc", "nodes.btc", "red.btc", "blue.btc", "skills.btc"] {
            let text = fs::read_to_string(PathBuf::from(TREES).with_file_name(name))?;
            fs::write(folder.path().join(name), text.replace(from, to))?;
        }
        Ok(ArenaProgram::from_file(folder.path().join("arena.btc"))?)
    };
    let mut game = Game::new(World::new(2, 12), None)?;
    while claims(&game) == 0 {
        game.tick();
    }
    let (tuned, changes) = Game::resume(&game.save(), Some(&edited("hp <= 50", "hp <= 60")?))?;
    assert_eq!((changes.to_string(), claims(&tuned)), (String::new(), claims(&game)));

    let longer = edited("Claim (at <- crystal)", "WaitTicks (n <- 1)  Claim (at <- crystal)")?;
    let (resumed, changes) = Game::resume(&game.save(), Some(&longer))?;
    assert!(
        changes.to_string().contains("::main: halted Mine") && !changes.to_string().contains("lost"),
        "{changes}"
    );
    assert_eq!((changes.interrupted, claims(&resumed)), (claims(&game), 0));
    Ok(())
}

fn claims(game: &Game) -> usize {
    let tiles = game.world.map.around(Cell(0, 0), i32::MAX);
    tiles.filter(|(_, tile)| matches!(tile, Tile::Crystal { claimed: true, .. })).count()
}

#[test]
fn a_damaged_save_is_refused_by_name() -> Result<()> {
    let folder = tempfile::tempdir()?;
    let (file, save) = (folder.path().join("save.json"), Game::new(World::new(1, 2), None)?.save());
    for (text, reason) in [
        (&save[..100], "EOF"),
        ("[]", "not a saved arena"),
        (&save.replace("\"width\":40", "\"width\":41"), "checksum"),
    ] {
        fs::write(&file, text)?;
        let error = headless("--resume FILE", &file).unwrap_err().to_string();
        assert!(error.contains("save.json") && error.contains(reason), "{error}");
    }
    Ok(())
}

#[test]
fn the_picture_fits_a_small_terminal_whatever_the_map() -> Result<()> {
    for agents in [1, 12, 100] {
        let mut game = Game::new(World::new(1, agents), None)?;
        (0..60).for_each(|_| game.tick());
        let picture = anstream::adapter::strip_str(&picture::draw(&mut game)).to_string();
        let widths: Vec<_> = picture.lines().map(|line| line.chars().count()).collect();
        assert_eq!(widths, [80; 23], "{picture}");
    }
    Ok(())
}

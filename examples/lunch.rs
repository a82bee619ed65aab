//! A choice of lunch, written with `do` leaves alone: no node is declared, so there is nothing to implement
//! but what the leaves ask of the world.
//!
//! `cargo run --example lunch`

use bracetree::behavior_tree;

/// What the `do` leaves may ask.
trait Town {
    fn in_fridge(&self, food: &str) -> bool;
    fn is_raining(&self) -> bool;
    fn pay(&mut self, price: u32) -> bool;
    fn eat(&mut self, lunch: &'static str);
}

behavior_tree! {
    trait Lunch: Town;

    tree main = Fallback {
        Sequence {
            do |town| { town.in_fridge("leftovers") }
            do |town| { town.eat("leftovers") }
        }
        Sequence {
            !do |town| { town.is_raining() }
            do |town| { town.pay(12) }
            do |town| { town.eat("noodles in the park") }
        }
        Sequence {
            do |town| { town.pay(18) }
            do |town| { town.eat("a delivered pizza") }
        }
        do |town| { town.eat("toast") }
    }
}

#[derive(Debug)]
struct Day {
    fridge: &'static [&'static str],
    rain: bool,
    money: u32,
    lunch: Option<&'static str>,
}

impl Lunch for Day {}

impl Town for Day {
    fn in_fridge(&self, food: &str) -> bool {
        self.fridge.contains(&food)
    }

    fn is_raining(&self) -> bool {
        self.rain
    }

    fn pay(&mut self, price: u32) -> bool {
        self.money.checked_sub(price).map(|left| self.money = left).is_some()
    }

    fn eat(&mut self, lunch: &'static str) {
        self.lunch = Some(lunch);
    }
}

/// Each day's lunch, and the money left after it.
fn week() -> Vec<(&'static str, u32)> {
    let days: [(&[&str], bool); 4] = [(&["leftovers"], false), (&[], false), (&["milk"], true), (&[], false)];
    let (mut tree, mut money) = (Main::new(), 40);
    let lunch = |(fridge, rain)| {
        let mut day = Day { fridge, rain, money, lunch: None };
        tree.tick(&mut day);
        money = day.money;
        (day.lunch.unwrap_or("nothing"), money)
    };
    days.into_iter().map(lunch).collect()
}

fn main() {
    for (lunch, money) in week() {
        println!("{lunch}, with {money} left");
    }
}

#[test]
fn takes_the_first_lunch_that_can_be_had() {
    assert_eq!(
        week(),
        [("leftovers", 40), ("noodles in the park", 28), ("a delivered pizza", 10), ("toast", 10)]
    );
}

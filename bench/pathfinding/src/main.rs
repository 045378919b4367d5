//! The problems of ../generic_problems.cpp, on the `pathfinding` crate. Prints "name cost seconds" for each.

use ordered_float::OrderedFloat;
use pathfinding::prelude::{astar, bfs};
use std::time::Instant;

fn scramble(number: u64) -> u64 {
    let number = number.wrapping_mul(0x9E37_79B9_7F4A_7C15);
    (number ^ (number >> 29)).wrapping_mul(0xBF58_476D_1CE4_E5B9) >> 40
}

fn hanoi() -> Option<f64> {
    const DISCS: usize = 11;
    let successors = |pegs: &[u8; DISCS]| {
        let mut moves = Vec::with_capacity(6);
        let mut covered = 0;
        for disc in 0..DISCS {
            if (covered >> pegs[disc]) & 1 != 0 {
                continue;
            }
            covered |= 1 << pegs[disc];
            for peg in (0..4).filter(|peg| (covered >> peg) & 1 == 0) {
                let mut next = *pegs;
                next[disc] = peg;
                moves.push(next);
            }
        }
        moves
    };
    bfs(&[0; DISCS], successors, |pegs| *pegs == [3; DISCS]).map(|path| (path.len() - 1) as f64)
}

struct WordLadder {
    firsts: Vec<u32>,
    neighbours: Vec<String>,
}

impl WordLadder {
    fn new() -> Self {
        let places = [0, 1, 2, 3, 4].map(|power| 26u64.pow(power));
        let is_word = |number| scramble(number).is_multiple_of(24);
        let spelling = |number: u64| {
            places
                .iter()
                .map(|place| char::from(b'a' + (number / place % 26) as u8))
                .collect()
        };
        let (mut firsts, mut neighbours) = (vec![0], Vec::new());
        for number in 0..26u64.pow(5) {
            for place in places.iter().filter(|_| is_word(number)) {
                let others =
                    (0..26).map(|letter| number - number / place % 26 * place + letter * place);
                neighbours.extend(
                    others
                        .filter(|&other| other != number && is_word(other))
                        .map(spelling),
                );
            }
            firsts.push(neighbours.len() as u32);
        }
        Self { firsts, neighbours }
    }

    fn search(&self) -> Option<f64> {
        let successors = |word: &String| {
            let number = word
                .bytes()
                .rev()
                .fold(0, |number, letter| number * 26 + usize::from(letter - b'a'));
            self.neighbours[self.firsts[number] as usize..self.firsts[number + 1] as usize]
                .iter()
                .cloned()
        };
        let goal = self.neighbours.last()?;
        bfs(&"aaaaa".to_string(), successors, |word| word == goal)
            .map(|path| (path.len() - 1) as f64)
    }
}

fn lattice() -> Option<f64> {
    const SIDE: i32 = 1500;
    let successors = |&at: &(i32, i32)| {
        let mut moves = Vec::with_capacity(8);
        for x in at.0 - 1..at.0 + 2 {
            for y in at.1 - 1..at.1 + 2 {
                if x < 0 || y < 0 || x >= SIDE || y >= SIDE || (x, y) == at {
                    continue;
                }
                let toll = 1.0 + scramble((x * SIDE + y) as u64) as f64 / f64::from(1 << 24);
                let length = if x != at.0 && y != at.1 {
                    std::f64::consts::SQRT_2
                } else {
                    1.0
                };
                moves.push(((x, y), OrderedFloat(toll * length)));
            }
        }
        moves
    };
    let heuristic = |at: &(i32, i32)| {
        let (x, y) = (f64::from(SIDE - 1 - at.0), f64::from(SIDE - 1 - at.1));
        OrderedFloat((x * x + y * y).sqrt())
    };
    astar(&(0, 0), successors, heuristic, |&at| {
        at == (SIDE - 1, SIDE - 1)
    })
    .map(|(_, cost)| cost.0)
}

fn measure(name: &str, search: impl Fn() -> Option<f64>) {
    let began = Instant::now();
    let cost = search().expect("each problem has a solution");
    println!("{name} {cost} {}", began.elapsed().as_secs_f64());
}

fn main() {
    let ladder = WordLadder::new();
    measure("hanoi", hanoi);
    measure("ladder", || ladder.search());
    measure("lattice", lattice);
}

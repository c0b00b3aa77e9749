//! Move replay in both games: moves that were offered, mixed with arbitrary ones.

#![no_main]

use libfuzzer_sys::fuzz_target;
use ludograph_fuzz::{Choices, Client};
use serde_json::{Value, json};

const RULES: [&str; 4] = ["normal", "misere", "maker-breaker", "breaker-maker"];
const GRAPHS: [&str; 6] = ["path:5", "cycle:6", "cube", "star:4", "complete:4", "path:70"];
const DOTS: [&str; 5] = ["dots:4", "dots:6", "dots:8", "convex:5", "lattice:2x3"];

fuzz_target!(|data: &[u8]| {
    let choices = &mut Choices(data);
    let Some(mut client) = Client::start(variant(choices)) else { return };
    while choices.are_left() && !client.legal_moves().is_empty() {
        if choices.below(2) == 0 {
            client.play_offered(choices);
        } else {
            let _refusal = client.play(any_move(choices));
        }
    }
    client.check_replay();
});

fn variant(choices: &mut Choices) -> Value {
    match choices.below(3) {
        0 => json!({
            "game": "coloring",
            "board": choices.pick(&GRAPHS),
            "rule": choices.pick(&RULES),
            "on": choices.pick(&["vertices", "edges"]),
            "colors": 1 + choices.below(4),
        }),
        _ => json!({
            "game": "cliquer",
            "board": choices.pick(&DOTS),
            "lines": choices.pick(&["curved", "straight"]),
            "players": 2 + choices.below(5),
        }),
    }
}

fn any_move(choices: &mut Choices) -> Value {
    let shape = choices.below(5);
    let [a, b, c, d, e] = [(); 5].map(|()| Some(choices.below(10)).filter(|&label| label > 0));
    match shape {
        0 => json!({"vertex": a, "color": b}),
        1 => json!({"edge": [a, b], "color": c}),
        2 => json!({"edge": [a, b]}),
        3 => json!({"edge": [a, b], "after": [c, d]}),
        _ => json!({"edge": [a, b], "after": [c, d], "left": [e]}),
    }
}

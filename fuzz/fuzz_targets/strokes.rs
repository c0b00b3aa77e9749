//! Drawn Cliquer: strokes on a coarse grid, where they often touch, mixed with moves to be routed.

#![no_main]

use libfuzzer_sys::fuzz_target;
use ludograph_fuzz::{Choices, Client};
use serde_json::{Value, json};

fuzz_target!(|data: &[u8]| {
    let choices = &mut Choices(data);
    let unit = *choices.pick(&[1.0, 0.1, 1e6]);
    let dots = 2 + choices.below(6);
    let board = json!({"points": points(choices, dots, unit)});
    let Some(mut client) = Client::start(json!({"game": "cliquer", "board": board})) else {
        return;
    };
    while choices.are_left() && !client.legal_moves().is_empty() {
        match choices.below(8) {
            0 => client.play_offered(choices),
            kind => {
                let edge = [(); 2].map(|()| 1 + choices.below(dots));
                let via = points(choices, kind - 1, unit);
                let _refusal = client.play(json!({"edge": edge, "via": via}));
            }
        }
    }
    client.check_replay();
});

fn points(choices: &mut Choices, count: usize, unit: f64) -> Value {
    let mut coordinate = || (choices.below(13) as f64 - 6.0) * unit;
    (0..count).map(|_| json!([coordinate(), coordinate()])).collect()
}

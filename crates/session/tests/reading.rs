//! Logs that are cut, damaged or too large. `FUZZ_SECONDS` makes the mutation test run for that long.

use std::time::{Duration, Instant};

use ddr_core::Cancel;
use ddr_session::{Error, Keep, MAX_LINE_BYTES, Scan, scan};
use serde_json::{Value, json};
use zstd_safe::{CCtx, CParameter};

struct Random(u64);

impl Random {
    fn below(&mut self, bound: usize) -> usize {
        self.0 = self.0.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
        usize::try_from(self.0 >> 33).unwrap() % bound
    }

    fn words(&mut self) -> String {
        let words = ["a", "\"", "\\", "}", "]", "\n", "收入", "\"usage\":{\"inputTokens\":9}", "😀"];
        (0..self.below(12)).map(|_| words[self.below(words.len())]).collect()
    }
}

/// The header's batch, and then one for each step. `serde_json` sorts members, so their order is not DSH's.
fn batches(random: &mut Random, steps: usize) -> Vec<String> {
    let mut batches = vec![format!("{}\n", json!({"type": "session", "version": 0, "id": "s"}))];
    for step in 0..steps {
        let (seq, text) = (step * 5, random.words());
        let usage = json!({"inputTokens": random.below(9000), "outputTokens": random.below(90)});
        let message = json!({"content": [{"type": "text", "text": text}], "source": {"callId": "c", "model": "m"}});
        let placing = json!({"op": "replace", "start": random.below(seq + 1), "end": random.below(seq + 1)});
        let events = [
            json!({"type": "assistant/chunk", "seq": seq, "data": {"step": step, "chunk": {"type": "usage", "usage": usage}}}),
            json!({"type": "assistant/message", "seq": seq + 1, "data": {"step": step, "message": message, "usage": usage}}),
            json!({"type": "tool/result", "seq": seq + 2, "data": {"message": message}, "surfaceOp": "append"}),
            json!({"type": "compaction/summary", "seq": seq + 3, "data": {"summary": text, "usage": usage}}),
            json!({"type": "user/message", "seq": seq + 4, "data": message, "surfaceOp": placing}),
        ];
        batches.push(events.map(|event| format!("{event}\n")).concat());
    }
    batches
}

fn frame(text: &[u8]) -> Vec<u8> {
    let mut context = CCtx::create();
    context.set_parameter(CParameter::ChecksumFlag(true)).unwrap();
    let mut frame = Vec::with_capacity(zstd_safe::compress_bound(text.len()));
    context.compress2(&mut frame, text).unwrap();
    frame
}

fn frames(batches: &[String]) -> Vec<Vec<u8>> {
    batches.iter().map(|batch| frame(batch.as_bytes())).collect()
}

fn read(bytes: &[u8]) -> Result<Scan, Error> {
    scan(&bytes.to_vec(), Keep::Everything, &Cancel::default())
}

fn text(scan: &Scan) -> String {
    format!("{}\n{}", scan.header, String::from_utf8_lossy(&scan.text.concat()))
}

#[test]
fn a_compressed_log_cut_anywhere_gives_its_whole_frames() {
    for seed in 0..3 {
        let batches = batches(&mut Random(seed), 3);
        let frames = frames(&batches);
        let bytes = frames.concat();
        for cut in 0..=bytes.len() {
            let whole = (0..=frames.len()).rfind(|&count| frames[..count].concat().len() <= cut).unwrap();
            match read(&bytes[..cut]) {
                Ok(scan) => {
                    assert_eq!(text(&scan), batches[..whole].concat());
                    assert_eq!(scan.torn, frames[..whole].concat().len() < cut);
                }
                Err(error) => assert!(whole == 0 && matches!(error, Error::NoHeader), "{cut}: {error}"),
            }
        }
    }
}

#[test]
fn a_plain_log_cut_anywhere_gives_its_whole_lines() {
    let log = batches(&mut Random(7), 2).concat();
    for cut in 0..log.len() {
        let whole = log.as_bytes()[..=cut].iter().rposition(|&byte| byte == b'\n').map_or(0, |end| end + 1);
        match read(&log.as_bytes()[..cut]) {
            Ok(scan) => assert_eq!((text(&scan).as_str(), scan.torn), (&log[..whole], whole < cut)),
            Err(error) => assert!(whole == 0 && matches!(error, Error::NoHeader), "{cut}: {error}"),
        }
    }
}

#[test]
fn every_framing_gives_the_usage_that_a_full_parse_does() {
    let batches = batches(&mut Random(1), 3500);
    let log = batches.concat();
    let plain = read(log.as_bytes()).unwrap();
    let events = log.lines().map(|line| serde_json::from_str::<Value>(line).unwrap());
    let expected: Vec<_> = events.filter_map(|event| event["data"]["usage"]["inputTokens"].as_u64()).collect();
    assert_eq!(plain.ledger.calls.items().map(|call| call.usage.unwrap().input).collect::<Vec<_>>(), expected);
    let across_lines: Vec<_> = log.as_bytes().chunks(700).flat_map(frame).collect();
    assert!(across_lines.len() > 1 << 20, "several pieces");
    for bytes in [frames(&batches).concat(), frame(log.as_bytes()), across_lines] {
        let scan = read(&bytes).unwrap();
        assert!(text(&scan) == log && scan.ledger == plain.ledger && !scan.torn);
    }
}

#[test]
fn damage_late_in_a_long_log_is_named() {
    let batches = batches(&mut Random(4), 3500);
    let (first, rest) = (frame(batches[0].as_bytes()), frame(batches[1..].concat().as_bytes()));
    let mut bytes = [first.clone(), rest].concat();
    *bytes.last_mut().unwrap() ^= 1;
    assert!(matches!(read(&bytes), Err(Error::Frame { offset, .. }) if offset == first.len() as u64));
    let log = batches.concat() + "no event\n";
    for bytes in [log.as_bytes().to_vec(), frame(log.as_bytes())] {
        assert!(matches!(read(&bytes), Err(Error::Line(17_502))));
    }
}

#[test]
fn a_changed_bit_in_the_middle_is_named_with_its_frame() {
    let frames = frames(&batches(&mut Random(2), 3));
    let (bytes, start) = (frames.concat(), frames[..2].concat().len());
    let sound = read(&bytes).unwrap();
    for bit in start * 8..(start + frames[2].len()) * 8 {
        let mut changed = bytes.clone();
        changed[bit / 8] ^= 1 << (bit % 8);
        match read(&changed) {
            Ok(scan) => assert_eq!(scan, sound, "bit {bit} is not one that zstd ignores"),
            Err(Error::Frame { offset, .. }) => {
                // Without its flag, the checksum is taken for the start of another frame.
                assert!([start, start + frames[2].len() - 4].map(|at| at as u64).contains(&offset), "bit {bit}");
            }
            Err(error) => assert!(matches!(error, Error::TooLarge(_)), "bit {bit}: {error}"),
        }
    }
}

#[test]
fn zeros_after_a_power_cut_are_a_torn_end() {
    let batches = batches(&mut Random(3), 2);
    let scan = read(&[frames(&batches).concat(), vec![0; 5000]].concat()).unwrap();
    assert_eq!((text(&scan), scan.torn), (batches.concat(), true));
}

#[test]
fn bombs_are_refused() {
    let header = frame(batches(&mut Random(0), 0)[0].as_bytes());
    let refusal = |text: &[u8]| {
        let bytes = [header.clone(), frame(text).repeat(MAX_LINE_BYTES / text.len() + 9)].concat();
        scan(&bytes, Keep::Nothing, &Cancel::default()).unwrap_err().to_string()
    };
    assert!(refusal(&vec![b'a'; 1 << 20]).contains("a line is longer than the limit"));
    let line = format!("{{\"type\":\"text-chunks\",\"a\":\"{}\"}}\n", "a".repeat(1 << 20));
    assert!(refusal(line.as_bytes()).contains("expands past the limits"));
}

fn mutate(random: &mut Random, mut bytes: Vec<u8>) -> Vec<u8> {
    for _ in 0..=random.below(4) {
        let at = random.below(bytes.len());
        let end = bytes.len().min(at + random.below(40));
        match random.below(5) {
            0 => bytes[at] ^= 1 << random.below(8),
            1 => bytes[at] = b"\"\\{}[],:\n 09-"[random.below(13)],
            2 => drop(bytes.drain(at.max(1).min(end)..end)),
            3 => drop(bytes.splice(at..at, *b"9007199254740")),
            _ => {
                let (copy, to) = (bytes[at..end].to_vec(), random.below(bytes.len()));
                bytes.splice(to..to, copy);
            }
        }
    }
    bytes
}

#[test]
fn no_mutation_panics_or_passes_a_checksum() {
    let seconds = std::env::var("FUZZ_SECONDS").map_or(0, |seconds| seconds.parse().unwrap());
    let (deadline, mut runs) = (Instant::now() + Duration::from_secs(seconds), 0);
    while runs < 300 || Instant::now() < deadline {
        let random = &mut Random(runs);
        let batches = batches(random, 3);
        if let Ok(scan) = read(&mutate(random, frames(&batches).concat())) {
            let (log, found) = (batches.concat(), text(&scan));
            assert!(found.lines().all(|line| log.contains(line)), "seed {runs}");
        }
        let changed = mutate(random, batches.concat().into_bytes());
        if let (Ok(plain), Ok(packed)) = (read(&changed), read(&frame(&changed))) {
            assert_eq!(plain, packed, "seed {runs}");
        }
        runs += 1;
    }
    println!("{} mutated logs", runs * 3);
}

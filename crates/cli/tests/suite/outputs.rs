//! What becomes of outputs when a run fails, is stopped, or writes to something other than a file.

use std::fs;
use std::io::{BufRead, BufReader, Write};
use std::os::unix::fs::{PermissionsExt, symlink};
use std::os::unix::process::ExitStatusExt;
use std::process::{Child, Command, Stdio};
use std::time::Duration;

use crate::scratch::Scratch;

fn names(scratch: &Scratch) -> Vec<String> {
    let entries = fs::read_dir(scratch.path("out")).unwrap();
    entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect()
}

fn start(mut command: Command) -> Child {
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap()
}

fn many_rows() -> String {
    format!("n\n{}", "1234567\n".repeat(50_000))
}

#[test]
fn a_failure_leaves_earlier_files_and_no_litter() {
    let scratch = Scratch::new();
    scratch
        .write("out/m.csv", "earlier")
        .write("bad.csv", many_rows() + "x\n")
        .write("good.csv", many_rows());
    let split = "rowsplit filter 'n > 0' -o out/m.csv --stats out/s.json";
    scratch.shell(&format!("{split} bad.csv --no-match out/n.parquet")).fails(1, "line 50002");
    scratch.shell(&format!("{split} good.csv --no-match absent/n.csv")).fails(1, "absent/n.csv");
    scratch.shell(&format!("ulimit -f 8; {split} good.csv")).fails(1, "out/m.csv: File too large");
    if cfg!(target_os = "linux") {
        scratch.shell(&format!("{split} good.csv --no-match /dev/full")).fails(1, "No space left");
    }
    assert_eq!(
        (names(&scratch), scratch.read("out/m.csv")),
        (vec!["m.csv".into()], "earlier".into())
    );
}

#[test]
fn a_signal_leaves_earlier_files_and_no_litter() {
    for (signal, number) in [("INT", 2), ("TERM", 15)] {
        let scratch = Scratch::new();
        scratch.write("out/m.csv", "earlier");
        let mut child = start(scratch.command(&["filter", "n > 0", "-o", "out/m.csv"]));
        let mut input = child.stdin.take().unwrap();
        input.write_all(b"n,t\n1,a\n").unwrap();
        while names(&scratch).len() < 2 {
            std::thread::sleep(Duration::from_millis(10));
        }
        scratch.shell(&format!("kill -{signal} {}", child.id())).success();
        assert_eq!(child.wait().unwrap().signal(), Some(number));
        assert_eq!(
            (names(&scratch), scratch.read("out/m.csv")),
            (vec!["m.csv".into()], "earlier".into())
        );
    }
}

#[test]
fn a_link_is_followed_and_a_mode_is_kept() {
    let scratch = Scratch::new();
    scratch.write("out/real.csv", "earlier");
    fs::set_permissions(scratch.path("out/real.csv"), fs::Permissions::from_mode(0o640)).unwrap();
    symlink("out/real.csv", scratch.path("m.csv")).unwrap();
    symlink("out/new.csv", scratch.path("n.csv")).unwrap();
    scratch
        .shell("umask 022; rowsplit filter 'id < 3' orders.csv -o m.csv --no-match n.csv")
        .success();
    let state = |name| {
        (
            scratch.read(name).lines().count(),
            fs::metadata(scratch.path(name)).unwrap().permissions().mode() & 0o777,
        )
    };
    assert_eq!([state("out/real.csv"), state("out/new.csv")], [(3, 0o640), (9, 0o644)]);
    assert!(scratch.path("m.csv").is_symlink());
}

#[test]
fn devices_and_fifos_are_written_in_place() {
    let scratch = Scratch::new();
    let filter = "rowsplit filter 'id == 1' orders.csv --no-match /dev/null --errors /dev/null";
    let printed =
        scratch.shell(&format!("mkfifo fifo; {filter} -o fifo & cat fifo; wait; test -p fifo"));
    assert_eq!(printed.success().lines().count(), 2);
    scratch.shell(&format!("echo first > log; {filter} -o /dev/stdout >> log")).success();
    assert!(scratch.read("log").starts_with("first\nid,"));
}

#[test]
fn one_file_cannot_have_two_roles() {
    let scratch = Scratch::new();
    let original = scratch.read("orders.csv");
    scratch.shell("ln orders.csv hard.csv; ln -s orders.csv soft.csv").success();
    let filter = |rest: &str| scratch.shell(&format!("rowsplit filter true {rest}"));
    for rest in [
        "orders.csv -o hard.csv",
        "orders.csv -o soft.csv",
        "-o orders.csv < orders.csv",
        "orders.csv >> orders.csv",
    ] {
        filter(rest).fails(2, "is both an input and an output");
    }
    for rest in [
        "-o m.csv --no-match ./m.csv",
        "-o m.csv --stats m.csv",
        "--errors -",
        "--errors m.csv > m.csv",
    ] {
        filter(&format!("orders.csv {rest}")).fails(2, "is given for two outputs");
    }
    assert_eq!(scratch.read("orders.csv"), original);
}

#[test]
fn a_closed_pipe_is_a_failure_only_if_other_outputs_are_left_incomplete() {
    let scratch = Scratch::new();
    scratch.write("in.csv", many_rows());
    let closed = |more: &[&str]| {
        let mut child =
            start(scratch.command(&[&["filter", "n > 0", "in.csv", "-o", "-"], more].concat()));
        drop(child.stdout.take());
        let ended = child.wait_with_output().unwrap();
        (ended.status.code(), ended.stderr.is_empty())
    };
    for format in ["csv", "parquet", "arrows"] {
        assert_eq!(closed(&["--output-format", format]), (Some(0), true), "{format}");
    }
    assert_eq!(closed(&["--no-match", "n.csv"]), (Some(1), false));
    assert!(!scratch.path("n.csv").exists());
}

#[test]
fn rows_come_out_while_the_producer_is_still_open() {
    let scratch = Scratch::new();
    for (header, rows) in [("n\n", ["1\n", "2\n"]), ("", ["{\"n\":1}\n", "{\"n\":2}\n"])] {
        let mut child = start(scratch.command(&["filter", "n > 0"]));
        let (mut input, mut output) =
            (child.stdin.take().unwrap(), BufReader::new(child.stdout.take().unwrap()));
        let (mut sent, mut printed) = (header.to_owned(), String::new());
        input.write_all(header.as_bytes()).unwrap();
        for row in rows {
            input.write_all(row.as_bytes()).unwrap();
            sent += row;
            while printed.len() < sent.len() {
                assert!(output.read_line(&mut printed).unwrap() > 0);
            }
        }
        assert_eq!(printed, sent);
        // An error ends the run without waiting for the producer.
        input.write_all(b"x\n").unwrap();
        assert_eq!(child.wait().unwrap().code(), Some(1));
    }
}

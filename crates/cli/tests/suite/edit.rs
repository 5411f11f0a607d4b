//! `rowsplit edit`, driven through a pseudo-terminal. `UPDATE_DOCS=1` draws `docs/editor.svg` anew.

use std::os::unix::process::ExitStatusExt;
use std::{env, fs};

use vt100::Color;

use crate::scratch::{Scratch, repository};
use crate::terminal::Terminal;

const DONE: &str = "\x04";
const DOWN: &str = "\x1b[B";

fn edit(scratch: &Scratch, arguments: &[&str]) -> Terminal {
    let mut command = scratch.command(&[&["edit"], arguments].concat());
    command.env_remove("NO_COLOR");
    let mut terminal = Terminal::start(command, 80, 24);
    terminal.wait_for("no match");
    terminal
}

#[test]
fn from_the_first_key_to_a_command_that_runs() {
    let scratch = Scratch::new();
    let mut terminal = edit(&scratch, &["orders.csv", "--timezone", "-05:00", "--var", "WHO=it's"]);
    terminal.wait_for("true ? true : false").wait_for("10 match").wait_for("10 rows");
    terminal.send("qty > 5").wait_for("5 match").wait_for("4 no match").wait_for("1 error");
    terminal.wait_for("qty > 5 failed").wait_for("(qty is null)");
    terminal.send("\x01qty != null && \x05").wait_for("5 no match").wait_for("0 errors");

    terminal.send("\tcity ignorecase").wait_for("Whether city equals a value, in any letter case.");
    terminal.send("\r").wait_for("\"Jakarta\".equalsIgnoreCase(city)").wait_for("1 match");

    terminal
        .send(" && ctiy != null")
        .wait_for("there is no field `ctiy`")
        .wait_for("did you mean `city`?");
    terminal.wait_for("last valid");
    terminal
        .send("\x17\x17\x17cus")
        .wait_for("Tab complete")
        .send("\t.endsw")
        .wait_for("String.endsWith(");
    terminal.send("\t\"'\") == false").wait_for("It reads qty, city, customer.");

    let (status, command) = terminal.send("\x1b").finish();
    assert!(status.success());
    let expected = r#"rowsplit filter --var 'WHO=it'\''s' --timezone=-05:00 'qty != null && qty > 5 && "Jakarta".equalsIgnoreCase(city) && customer.endsWith("'\''") == false' orders.csv"#;
    assert_eq!(command.trim_end(), expected);
    let rows = scratch.shell(&command).success();
    assert_eq!(rows.lines().map(|it| &it[..2]).collect::<Vec<_>>(), ["id", "1,"]);
}

#[test]
fn the_other_dialects() {
    let scratch = Scratch::new();
    let mut terminal = edit(&scratch, &["--dialect", "expr", "orders.csv"]);
    terminal
        .send("ci\t sta")
        .wait_for("field Starts With value")
        .send("\tCh AND qt\t>5")
        .wait_for("It reads city, qty.");
    let command = terminal.wait_for("2 match").send(DONE).finish().1;
    assert_eq!(
        command,
        "rowsplit filter --dialect expr 'city Starts With Ch AND qty>5' orders.csv\n"
    );

    let mut terminal = edit(&scratch, &["--dialect", "talend", "orders.csv"]);
    terminal.send("StringH\t.LE").wait_for("LEFT(").send("N\tinp\t.ci\t) == 7").wait_for("6 match");
    assert!(terminal.send(DONE).finish().1.contains("'StringHandling.LEN(input_row.city) == 7'"));
}

#[test]
fn a_large_file_is_sampled_and_says_so() {
    let scratch = Scratch::new();
    let mut terminal = edit(&scratch, &["id > 2", "orders.csv", "--rows", "4"]);
    terminal.wait_for("a sample: the first 4 rows").wait_for("2 match");
    assert_eq!(terminal.send(DONE).finish().1, "rowsplit filter 'id > 2' orders.csv\n");
}

#[test]
fn control_characters_never_reach_the_terminal() {
    let scratch = Scratch::new();
    scratch.write("a\x07.csv", "\"n\x1b]0;x\x07\u{9b}\",b\n\x1b[31;5mred\u{9b}2J,\u{202e}z\n");
    let mut terminal = edit(&scratch, &["a\x07.csv"]);
    terminal.wait_for("␛[31;5mred").send("\t\r > 1").wait_for("error:");
    terminal.send("\x17\x17.length() > 1").wait_for("Valid. It reads n");
    let command = terminal.send(DONE).finish().1;
    let written = String::from_utf8_lossy(&terminal.bytes) + &*command;
    assert!(
        ["\x07", "\u{9b}", "\u{202e}", "\x1b]", "\x1b[31;5m"]
            .iter()
            .all(|it| !written.contains(it))
    );
    assert!(scratch.shell(&command).success().contains("red"));
}

#[test]
fn the_terminal_is_restored_after_any_exit() {
    let scratch = Scratch::new();
    let (status, printed) = edit(&scratch, &["orders.csv"]).send("\x03").finish();
    assert_eq!((status.code(), &*printed), (Some(130), ""));
    let (status, _) = edit(&scratch, &["orders.csv"]).signal(libc::SIGTERM).finish();
    assert_eq!(status.signal(), Some(libc::SIGTERM));
    let (status, printed) = edit(&scratch, &["orders.csv"]).send("qty >").send(DONE).finish();
    assert_eq!((status.code(), &*printed), (Some(2), "rowsplit filter 'qty >' orders.csv\n"));
    scratch.run(&["edit", "orders.csv"]).fails(2, "needs a terminal");
}

#[test]
fn no_keys_and_no_size_make_it_panic() {
    #[rustfmt::skip]
    let keys = [
        "a", "c", "é", "漢", "e\u{301}", ".", " ", "(", ")", "\"", "${", "[", "=", "city", "AND ", "\t", "\r", "\x7f", "\x17", "\x0b", "\x1a",
        "\x19", "\0", "\x01", "\x1b[A", DOWN, "\x1b[C", "\x1b[D", "\x1b[3~", "\x1b[6~", "\x1b[1;5D", "\x1b[200~x\r\n\ty\x1b[201~",
    ];
    let scratch = Scratch::new();
    let settings = [("java", 80, 24), ("expr", 30, 9), ("talend", 200, 50), ("java", 3, 2)];
    for (seed, (dialect, columns, rows)) in (0..).zip(settings) {
        let mut random = fastrand::Rng::with_seed(seed);
        let command = scratch.command(&["edit", "--dialect", dialect, "orders.csv"]);
        let mut terminal = Terminal::start(command, columns, rows);
        terminal.wait_until("the editor", vt100::Screen::alternate_screen);
        for _ in 0..300 {
            terminal.send(random.choice(keys).unwrap());
            std::thread::sleep(std::time::Duration::from_millis(1));
        }
        let (status, _) = terminal.send("\x03").finish();
        assert_eq!(status.code(), Some(130), "{}", terminal.screen().contents());
    }
}

#[test]
fn the_picture_in_the_manual() {
    let scratch = Scratch::new();
    let mut command =
        scratch.command(&["edit", "qty > 5 && !\"Boston\".equals(city)", "orders.csv"]);
    command.env_remove("NO_COLOR");
    let mut terminal = Terminal::start(command, 100, 24);
    terminal
        .wait_for("1 error")
        .send("\tcity")
        .send(&DOWN.repeat(2))
        .wait_for("Whether city equals a value.");
    terminal
        .wait_for("Tab condition")
        .wait_until("a whole frame", |screen| screen.cursor_position().0 == 1);
    assert_ne!(terminal.screen().cell(2, 2).unwrap().fgcolor(), Color::Default);
    if env::var_os("UPDATE_DOCS").is_some() {
        fs::write(repository().join("docs/editor.svg"), svg(terminal.screen())).unwrap();
    }
}

/// Each run of cells is stretched to its place, so that any monospaced font will do.
fn svg(screen: &vt100::Screen) -> String {
    const PALETTE: [&str; 7] =
        ["#16181d", "#f47067", "#57c26a", "#dcb04a", "#6cb6ff", "#d2a8ff", "#56d4dd"];
    const TEXT: &str = "#dde3ea";
    let (rows, columns) = (screen.size().0.get(), screen.size().1.get());
    let (width, height) = (9, 18);
    let mut svg = format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" viewBox=\"-9 -9 {0} {1}\" font-size=\"15\" xml:space=\"preserve\" \
         font-family=\"DejaVu Sans Mono,Menlo,Consolas,monospace\">\n\
         <rect x=\"-9\" y=\"-9\" width=\"{0}\" height=\"{1}\" rx=\"8\" fill=\"{2}\"/>\n",
        columns * width + 18,
        rows * height + 18,
        PALETTE[0],
    );
    for row in 0..rows {
        let cells: Vec<_> =
            (0..columns).filter_map(|column| Some((column, screen.cell(row, column)?))).collect();
        let style = |cell: &vt100::Cell| {
            (
                cell.fgcolor(),
                cell.bold(),
                cell.dim(),
                cell.inverse(),
                cell.contents().trim().is_empty(),
            )
        };
        for run in cells.chunk_by(|a, b| style(a.1) == style(b.1)) {
            let (x, y, length, cell) =
                (run[0].0 * width, row * height, run.len() as u16 * width, run[0].1);
            let mut fill = if let Color::Idx(index @ ..7) = cell.fgcolor() {
                PALETTE[usize::from(index)]
            } else {
                TEXT
            };
            if cell.inverse() {
                svg += &format!(
                    "<rect x=\"{x}\" y=\"{y}\" width=\"{length}.5\" height=\"{height}\" fill=\"{fill}\"/>"
                );
                fill = PALETTE[0];
            }
            let text: String = run.iter().map(|it| it.1.contents()).collect();
            let look = if cell.bold() {
                " font-weight=\"bold\""
            } else if cell.dim() {
                " opacity=\".55\""
            } else {
                ""
            };
            if !text.trim().is_empty() {
                let text = text.replace('&', "&amp;").replace('<', "&lt;");
                svg += &format!(
                    "<text x=\"{x}\" y=\"{}\" textLength=\"{length}\" fill=\"{fill}\"{look}>{text}</text>",
                    y + 14
                );
            }
        }
        svg += "\n";
    }
    svg + "</svg>\n"
}

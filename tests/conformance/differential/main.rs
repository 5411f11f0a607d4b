//! Compares rowsplit with a JVM, on expressions that are generated from the builtin table.

mod compiled;
mod generate;
mod jvm;
mod ours;
mod pools;
mod table;

use std::error::Error;
use std::path::Path;
use std::process::ExitCode;

use clap::Parser;
use rowsplit_tests::values;

use compiled::ArrowTable;
use generate::Generator;
use ours::Verdict;
use pools::Pools;
use table::Table;

type Result<T> = std::result::Result<T, Box<dyn Error>>;

#[derive(Parser)]
struct Options {
    /// Only the builtins (`String.trim`) and the groups of cases whose names contain one of these.
    names: Vec<String>,
    /// How many expressions to make of each builtin and each case.
    #[arg(long, default_value_t = 6)]
    each: usize,
    #[arg(long, default_value_t = 1)]
    seed: u64,
    #[arg(long = "zone", default_values = ["UTC", "America/Sao_Paulo"])]
    zones: Vec<String>,
    /// Compare the expressions on standard input, one a line, and generate none.
    #[arg(long)]
    stdin: bool,
    /// Also list the expressions that javac refuses.
    #[arg(long)]
    verbose: bool,
}

fn main() -> Result<ExitCode> {
    let options = Options::parse();
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("conformance");
    let pools = Pools::read(&folder.join("pools"))?;
    let mut differences = 0;
    for (seed, zone) in (options.seed..).zip(&options.zones) {
        let table = Table::draw(&pools, seed)?;
        let expressions = if options.stdin {
            std::io::stdin().lines().collect::<std::io::Result<_>>()?
        } else {
            let kept =
                values::cases().filter(|it| it.zone == zone).map(|it| it.expression.to_owned());
            let mut generated =
                Generator::new(&pools, seed).expressions(&options.names, options.each);
            generated.extend(kept);
            generated
        };
        let arrow = ArrowTable::new(&table, zone)?;
        let (mut compared, mut differing) = (0, 0);
        for case in jvm::evaluate(&folder.join("oracle"), &table, zone, &expressions)? {
            let Some(answers) = &case.javac else {
                if options.verbose {
                    println!("javac refuses {}", case.expression);
                }
                continue;
            };
            compared += 1;
            let verdict = match ours::compare(&case.expression, answers, &table, zone)? {
                Verdict::Agrees => arrow.compare(&case.expression, answers)?,
                differs => differs,
            };
            if let Verdict::Differs(how) = verdict {
                differing += 1;
                println!("{}\n    {how}", case.expression);
            }
        }
        let (refused, rows) = (expressions.len() - compared, table::ROWS);
        println!(
            "{zone}: {differing} of {compared} differ on {rows} rows; javac refused {refused} more"
        );
        differences += differing;
    }
    Ok(if differences == 0 { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}

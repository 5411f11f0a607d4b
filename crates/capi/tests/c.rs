//! The C interface: from real C, and called from here.

#![allow(unsafe_code)]

use std::ffi::{CStr, CString, c_char};
use std::mem::MaybeUninit;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::ptr::{null, null_mut};
use std::sync::Arc;
use std::{env, fs};

use arrow_array::cast::AsArray;
use arrow_array::ffi::{FFI_ArrowArray, FFI_ArrowSchema, from_ffi};
use arrow_array::types::Int64Type;
use arrow_array::{Array, ArrayRef, RecordBatch, StringViewArray, StructArray};
use rowsplit_c::*;
use rowsplit_tests::corpus;

const CRATE: &str = env!("CARGO_MANIFEST_DIR");
const COLLECT: &CStr = cr#"{"on_error": "collect"}"#;

#[test]
fn the_header_is_fresh() {
    let path = Path::new(CRATE).join("include/rowsplit.h");
    let header = cbindgen::Builder::new()
        .with_config(cbindgen::Config::from_root_or_default(CRATE))
        .with_src(Path::new(CRATE).join("src/lib.rs"));
    let mut text = Vec::new();
    header.generate().unwrap().write(&mut text);
    if env::var_os("UPDATE_HEADER").is_some() {
        fs::write(&path, &text).unwrap();
    }
    assert!(fs::read(path).unwrap() == text, "run this test with UPDATE_HEADER=1");
}

fn output(command: &mut Command) -> String {
    let output = command.output().unwrap_or_else(|cause| panic!("{command:?}: {cause}"));
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}

/// Cargo builds the library beside this test, each in a folder of its own. The latest is this run's.
fn library_folder() -> PathBuf {
    let name = format!("{}rowsplit_c{}", env::consts::DLL_PREFIX, env::consts::DLL_SUFFIX);
    let units = fs::read_dir(env::current_exe().unwrap().ancestors().nth(3).unwrap()).unwrap();
    let built = |folder: &PathBuf| folder.join(&name).metadata().and_then(|it| it.modified()).ok();
    units.map(|unit| unit.unwrap().path().join("out")).max_by_key(built).unwrap()
}

#[test]
fn the_example_runs_as_documented_and_clean_under_valgrind() {
    let (folder, libraries) = (tempfile::tempdir().unwrap(), library_folder());
    let program = folder.path().join("split");
    let flags = "-std=c11 -Wall -Wextra -Werror -Iinclude examples/split.c -lrowsplit_c -L";
    let mut compile = Command::new("cc");
    compile.current_dir(CRATE).args(flags.split(' ')).arg(&libraries).arg("-o").arg(&program);
    output(compile.arg(format!("-Wl,-rpath,{}", libraries.display())));

    let page = include_str!("../../../docs/c.md");
    let block = |language| page.split(language).nth(1).unwrap().split("```").next().unwrap();
    assert!(include_str!("../examples/split.c").contains(block("```c\n")));
    assert_eq!(output(&mut Command::new(&program)), block("```text\n"));
    if cfg!(target_os = "linux") {
        let flags = [
            "--error-exitcode=9",
            "--leak-check=full",
            "--errors-for-leak-kinds=definite,indirect",
        ];
        output(Command::new("valgrind").args(flags).arg(&program));
    }
}

type Failure = (RowsplitStatus, String);

fn call(
    function: impl FnOnce(Option<&mut MaybeUninit<*mut c_char>>) -> RowsplitStatus,
) -> Result<(), Failure> {
    let mut message = MaybeUninit::uninit();
    let status = function(Some(&mut message));
    // SAFETY: every call sets the message, to a C string if it fails.
    unsafe {
        let message = message.assume_init();
        let failure =
            (!message.is_null()).then(|| CStr::from_ptr(message).to_str().unwrap().into());
        rowsplit_string_free(message);
        assert_eq!(failure.is_none(), status == RowsplitStatus::Ok);
        failure.map_or(Ok(()), |text| Err((status, text)))
    }
}

fn export(batch: &RecordBatch) -> (FFI_ArrowSchema, FFI_ArrowArray) {
    let schema = FFI_ArrowSchema::try_from(batch.schema().as_ref()).unwrap();
    (schema, FFI_ArrowArray::new(&StructArray::from(batch.clone()).into_data()))
}

/// A call has written `batch`.
unsafe fn import(batch: MaybeUninit<RowsplitBatch>) -> RecordBatch {
    // SAFETY: as the caller promises.
    let RowsplitBatch { schema, array } = unsafe { batch.assume_init() };
    // SAFETY: rowsplit made both.
    StructArray::from(unsafe { from_ffi(array, &schema) }.unwrap()).into()
}

fn compile(condition: &str, options: &CStr) -> Result<Box<RowsplitFilter>, Failure> {
    let (condition, schema) = (CString::new(condition).unwrap(), export(&corpus::table()).0);
    let (condition, options, mut out) =
        (condition.as_ptr(), options.as_ptr(), MaybeUninit::uninit());
    // SAFETY: the pointers are valid, and a call that succeeds writes a box.
    unsafe {
        call(|it| rowsplit_filter_new(condition, Some(&schema), options, Some(&mut out), it))?;
        Ok(Box::from_raw(out.assume_init()))
    }
}

fn split(filter: &RowsplitFilter, batch: &RecordBatch) -> Result<[RecordBatch; 3], Failure> {
    let ((schema, mut array), mut sides) = (export(batch), [const { MaybeUninit::uninit() }; 3]);
    let [matched, unmatched, errors] = sides.each_mut().map(Some);
    // SAFETY: the array has this schema, and a call that succeeds writes each side.
    unsafe {
        let (filter, schema, input) = (Some(filter), Some(&schema), Some(&mut array));
        let result =
            call(|it| rowsplit_filter_split(filter, schema, input, matched, unmatched, errors, it));
        assert!(array.is_released());
        result.map(|()| sides.map(|side| import(side)))
    }
}

fn select(filter: &RowsplitFilter, batch: &RecordBatch) -> [Vec<usize>; 3] {
    let (schema, mut array) = export(batch);
    let mut sides = [(); 3].map(|()| vec![0xFF; batch.num_rows().div_ceil(8)]);
    let [matched, unmatched, errors] = sides.each_mut().map(|it| it.as_mut_ptr());
    let (filter, schema, array) = (Some(filter), Some(&schema), Some(&mut array));
    // SAFETY: the array has this schema, and each bitmap a bit for each row.
    call(|it| unsafe {
        rowsplit_filter_select(filter, schema, array, matched, unmatched, errors, it)
    })
    .unwrap();
    sides
        .map(|bits| (0..bits.len() * 8).filter(|row| bits[row / 8] >> (row % 8) & 1 == 1).collect())
}

fn row_numbers(batch: &RecordBatch) -> Vec<i64> {
    batch["row_no"].as_primitive::<Int64Type>().values().to_vec()
}

#[test]
fn a_sample_of_the_corpus() {
    let table = corpus::table();
    let numbers = row_numbers(&table);
    for case in corpus::cases().into_iter().step_by(12) {
        let filter = compile(&case.condition, COLLECT);
        let Some(outcomes) = case.outcomes else {
            assert_eq!(filter.err().unwrap().0, RowsplitStatus::Condition);
            continue;
        };
        let filter = filter.unwrap();
        let rows = ["T", "F", "NAIX"].map(|letters| {
            outcomes.match_indices(|it| letters.contains(it)).map(|it| it.0).collect::<Vec<_>>()
        });
        assert_eq!(select(&filter, &table), rows, "{}", case.condition);
        let expected = rows.map(|rows| rows.iter().map(|&row| numbers[row]).collect::<Vec<_>>());
        assert_eq!(split(&filter, &table).unwrap().each_ref().map(row_numbers), expected);
    }
}

#[test]
fn no_rows() {
    let (filter, empty) = (compile("qty > 5", COLLECT).unwrap(), corpus::table().slice(0, 0));
    let shapes = split(&filter, &empty).unwrap().map(|it| (it.num_rows(), it.num_columns()));
    assert_eq!(shapes, [(0, 18), (0, 18), (0, 19)]);
    assert!(select(&filter, &empty).iter().all(Vec::is_empty));
}

#[test]
fn each_failure_has_its_status_and_message() {
    use RowsplitStatus::*;
    let (filter, table) = (compile("qty > 5", c"{}").unwrap(), corpus::table());
    let ((schema, _), mut released) = (export(&table), FFI_ArrowArray::empty());
    let new = |condition, schema| {
        // SAFETY: the condition is a C string, or NULL.
        call(|it| unsafe { rowsplit_filter_new(condition, schema, null(), None, it) }).err()
    };
    let (filter, array, none) = (&*filter, Some(&mut released), null_mut());
    let on_released =
        // SAFETY: a released array is not read.
        call(|it| unsafe { rowsplit_filter_select(Some(filter), Some(&schema), array, none, none, none, it) });
    let no_schema = FFI_ArrowSchema::empty();
    for (failure, status, text) in [
        (compile("qtty > 5", c"{}").err(), Condition, "^^^^"),
        (compile("true", cr#"{"zone": 1}"#).err(), Options, "unknown field `zone`"),
        (split(filter, &table).err(), Row, "row 18: NullPointerException"),
        (split(filter, &table.project(&[0]).unwrap()).err(), Schema, "no field `qty`"),
        (new(null(), Some(&schema)), Argument, "`condition` is NULL"),
        (new(c"\xFF".as_ptr(), Some(&schema)), Argument, "`condition` is not UTF-8"),
        (new(c"true".as_ptr(), Some(&no_schema)), Argument, "`schema` is released"),
        (new(c"true".as_ptr(), Some(schema.child(0))), Argument, "`schema` is not a struct"),
        (new(c"true".as_ptr(), Some(&schema)), Argument, "`filter` is NULL"),
        (on_released.err(), Argument, "`array` is released"),
    ] {
        let failure = failure.unwrap();
        assert!(failure.0 == status && failure.1.contains(text), "{failure:?}");
    }
}

#[test]
fn compacting_drops_the_values_of_other_rows() {
    let texts: ArrayRef = Arc::new(StringViewArray::from(vec!["a".repeat(20), "b".repeat(30)]));
    let batch = RecordBatch::try_from_iter([("text", texts)]).unwrap().slice(0, 1);
    let ((schema, mut array), mut out) = (export(&batch), MaybeUninit::uninit());
    // SAFETY: the array has this schema, and a call that succeeds writes the batch.
    let compacted = unsafe {
        call(|it| rowsplit_compact(Some(&schema), Some(&mut array), Some(&mut out), it)).unwrap();
        import(out)
    };
    let buffers = compacted["text"].as_string_view().data_buffers();
    assert_eq!(buffers.iter().map(|it| it.len()).sum::<usize>(), 20);
    assert_eq!(compacted, batch);
}

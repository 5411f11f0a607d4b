//! Text across the border.

use std::ffi::{CStr, CString, c_char};

use rowsplit::{Diagnostic, Options};

use crate::status::{Failure, Result, required};

/// Frees text that rowsplit returned. NULL is ignored.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rowsplit_string_free(text: *mut c_char) {
    if !text.is_null() {
        // SAFETY: it came from `export`, and the caller frees it once.
        drop(unsafe { CString::from_raw(text) });
    }
}

pub(crate) fn export(text: &str) -> *mut c_char {
    CString::new(text.replace('\0', "\\0")).unwrap_or_default().into_raw()
}

/// `text` is NULL, or ends in a zero and outlives the call.
pub(crate) unsafe fn import<'a>(name: &str, text: *const c_char) -> Result<&'a str> {
    let text = required(name, (!text.is_null()).then_some(text))?;
    // SAFETY: as the caller promises.
    unsafe { CStr::from_ptr(text) }.to_str().map_err(|_| Failure::argument(name, "is not UTF-8"))
}

/// As [`import`].
pub(crate) unsafe fn options(json: *const c_char) -> Result<Options> {
    if json.is_null() {
        return Ok(Options::default());
    }
    // SAFETY: as the caller promises.
    Ok(Options::from_json(unsafe { import("options", json) }?)?)
}

pub(crate) fn description(fields_used: &[Vec<String>], warnings: &[Diagnostic]) -> *mut c_char {
    let warnings: Vec<_> = warnings.iter().map(Diagnostic::to_string).collect();
    export(&serde_json::json!({ "fields_used": fields_used, "warnings": warnings }).to_string())
}

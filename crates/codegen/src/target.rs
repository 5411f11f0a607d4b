//! The processor that code is generated for.

use std::str::FromStr;
use std::sync::OnceLock;

use cranelift_codegen::isa::{self, OwnedTargetIsa};
use cranelift_codegen::settings::{self, Configurable};
use target_lexicon::Triple;

use crate::CodegenError;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub enum Target {
    /// This processor, with every feature that it is found to have.
    #[default]
    Host,
    /// This processor's architecture with no optional feature: on x86-64, SSE2 alone.
    Baseline,
    /// Another machine, by its triple. Its code can be shown but not run.
    Foreign(String),
}

impl Target {
    pub(crate) fn isa(&self) -> Result<OwnedTargetIsa, CodegenError> {
        static HOST: OnceLock<Result<OwnedTargetIsa, CodegenError>> = OnceLock::new();
        match self {
            Target::Host => HOST
                .get_or_init(|| finish(cranelift_native::builder().map_err(CodegenError::new)?))
                .clone(),
            Target::Baseline => finish(isa::lookup(Triple::host()).map_err(CodegenError::new)?),
            Target::Foreign(name) => {
                let unknown = || {
                    CodegenError::new(format!(
                        "`{name}` is not the triple of an x86-64 or aarch64 target"
                    ))
                };
                finish(
                    Triple::from_str(name)
                        .ok()
                        .and_then(|it| isa::lookup(it).ok())
                        .ok_or_else(unknown)?,
                )
            }
        }
    }
}

fn finish(isa: isa::Builder) -> Result<OwnedTargetIsa, CodegenError> {
    let mut flags = settings::builder();
    for (name, value) in [
        ("opt_level", "speed"),
        ("enable_verifier", if cfg!(debug_assertions) { "true" } else { "false" }),
        ("enable_probestack", "true"),
        ("probestack_strategy", "inline"),
        ("unwind_info", "false"),
    ] {
        flags.set(name, value).map_err(CodegenError::new)?;
    }
    isa.finish(settings::Flags::new(flags)).map_err(CodegenError::new)
}

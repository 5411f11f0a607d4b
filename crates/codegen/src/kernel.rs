//! Compiles a request, and owns the machine code together with the constants that it points at.

#![allow(unsafe_code)]

use std::fmt;
use std::sync::{Arc, Mutex, PoisonError};

use cranelift_codegen::isa::TargetIsa;
use cranelift_frontend::FunctionBuilderContext;
use cranelift_jit::{JITBuilder, JITModule};
use cranelift_module::{Module, default_libcall_names};
use rowsplit_frontend::ir::Graph;
use rowsplit_javalib::Environment;

use crate::emit::{Pool, StagePlan, Unit, emit_stage};
use crate::facts::Facts;
use crate::uniform::Uniforms;
use crate::{Layout, Output, Stage, StageId, Step, Target, Uniform, lower, stages};

pub struct Request<'a> {
    /// As the simplifier leaves it.
    pub graph: &'a Arc<Graph>,
    pub outputs: &'a [Output],
    /// One for each of the graph's fields.
    pub layouts: &'a [Layout],
    pub environment: &'a Arc<Environment>,
    pub target: &'a Target,
}

pub struct Kernel {
    /// One for each output.
    pub steps: Vec<Step>,
    pub uniforms: Vec<Uniform>,
    /// For each field, whether `TEXT_PADDING` bytes must be readable from the start of each text.
    pub needs_padding: Vec<bool>,
    /// The number of tests that remember their outcomes.
    pub memos: usize,
    stages: Vec<Stage>,
    _code: Code,
    _pool: Pool,
    _graph: Arc<Graph>,
}

/// The machine cannot run generated code, or Cranelift refused it.
#[derive(Clone, Debug)]
pub struct CodegenError(String);

impl Kernel {
    pub fn compile(request: &Request) -> Result<Kernel, CodegenError> {
        if let Target::Foreign(name) = request.target {
            return Err(CodegenError::new(format!("code for {name} cannot run here")));
        }
        let isa = request.target.isa()?;
        let (steps, plans, mut unit) = request.plan(&*isa);
        let mut code = Code(Mutex::new(None));
        let module = JITModule::new(JITBuilder::with_isa(isa.clone(), default_libcall_names()));
        let module = code.module().insert(module);
        let mut context = module.make_context();
        let mut scratch = FunctionBuilderContext::new();
        let mut functions = Vec::with_capacity(plans.len());
        for plan in &plans {
            emit_stage(&mut unit, plan, &mut context.func, &mut scratch);
            let function = module
                .declare_anonymous_function(&context.func.signature)
                .map_err(CodegenError::debug)?;
            module.define_function(function, &mut context).map_err(CodegenError::debug)?;
            module.clear_context(&mut context);
            functions.push(function);
        }
        module.finalize_definitions().map_err(CodegenError::new)?;
        let stages = (functions.into_iter())
            // SAFETY: `emit_stage` gives each function the signature of a `Stage`.
            .map(|it| unsafe {
                std::mem::transmute::<*const u8, Stage>(module.get_finalized_function(it))
            })
            .collect();
        Ok(Kernel {
            steps,
            uniforms: unit.uniforms.0,
            needs_padding: unit.needs_padding,
            memos: unit.memos,
            stages,
            _code: code,
            _pool: unit.pool,
            _graph: request.graph.clone(),
        })
    }

    /// The function may be called only while the kernel lives.
    pub fn stage(&self, stage: StageId) -> Stage {
        self.stages[stage.0]
    }
}

impl<'a> Request<'a> {
    /// The step of each output, the plan of each stage, and what emitting those needs.
    pub(crate) fn plan(&self, isa: &'a dyn TargetIsa) -> (Vec<Step>, Vec<StagePlan>, Unit<'a>) {
        let mut unit = Unit {
            graph: self.graph,
            facts: Facts::of(self.graph),
            layouts: self.layouts,
            environment: self.environment,
            isa,
            uniforms: Uniforms::default(),
            pool: Pool::default(),
            memos: 0,
            needs_padding: vec![false; self.layouts.len()],
        };
        let mut stages = stages::Stages::default();
        let lowered = lower::lower(&mut unit, self.outputs);
        let steps = lowered.into_iter().map(|mask| stages::cut(mask, &mut stages)).collect();
        (steps, stages.plans, unit)
    }
}

/// A `JITModule` leaks its memory unless told not to. The lock only makes it `Sync`.
struct Code(Mutex<Option<JITModule>>);

impl Code {
    fn module(&mut self) -> &mut Option<JITModule> {
        self.0.get_mut().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Drop for Code {
    fn drop(&mut self) {
        if let Some(module) = self.module().take() {
            // SAFETY: stages are called only through a live kernel, and this goes with it.
            unsafe { module.free_memory() };
        }
    }
}

impl CodegenError {
    pub(crate) fn new(cause: impl fmt::Display) -> Self {
        Self(cause.to_string())
    }

    pub(crate) fn debug(cause: impl fmt::Debug) -> Self {
        Self(format!("{cause:?}"))
    }
}

impl fmt::Display for CodegenError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "cannot generate code: {}", self.0)
    }
}

impl std::error::Error for CodegenError {}

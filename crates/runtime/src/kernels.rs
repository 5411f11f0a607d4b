//! The kernels of one program: one for each combination of layouts that turns up, within a bound.

use std::sync::{Arc, PoisonError, RwLock};

use rowsplit_codegen::{CodegenError, Kernel, Layout};

use crate::dictionary::Tables;
use crate::memo::Memos;

/// From this many kernels on, every column counts as having nulls, so that batches whose nulls
/// come and go do not each need a kernel.
const EXACT_KERNELS: usize = 8;
const MOST_KERNELS: usize = 32;

#[derive(Default)]
pub(crate) struct Kernels(RwLock<Vec<Arc<Compiled>>>);

pub(crate) struct Compiled {
    pub layouts: Vec<Layout>,
    pub kernel: Kernel,
    pub tables: Tables,
    /// One for each `MemoId`.
    pub memos: Vec<Memos>,
}

impl Kernels {
    /// A kernel whose layouts are these, except that it may allow for more nulls.
    pub fn get(
        &self,
        mut layouts: Vec<Layout>,
        compile: impl FnOnce(&[Layout]) -> Result<Kernel, CodegenError>,
    ) -> Result<Arc<Compiled>, CodegenError> {
        let find = |kernels: &[Arc<Compiled>], layouts: &mut Vec<Layout>| {
            if kernels.len() >= EXACT_KERNELS && kernels.iter().all(|it| it.layouts != *layouts) {
                layouts.iter_mut().for_each(|layout| layout.has_nulls = true);
            }
            kernels.iter().find(|it| it.layouts == *layouts).cloned()
        };
        if let Some(found) =
            find(&self.0.read().unwrap_or_else(PoisonError::into_inner), &mut layouts)
        {
            return Ok(found);
        }
        // Threads that need the same kernel wait for it, and do not each compile it.
        let mut kernels = self.0.write().unwrap_or_else(PoisonError::into_inner);
        if let Some(found) = find(&kernels, &mut layouts) {
            return Ok(found);
        }
        let kernel = compile(&layouts)?;
        let memos = (0..kernel.memos).map(|_| Memos::default()).collect();
        let compiled = Arc::new(Compiled { kernel, layouts, tables: Tables::default(), memos });
        if kernels.len() == MOST_KERNELS {
            kernels.remove(0);
        }
        kernels.push(compiled.clone());
        Ok(compiled)
    }
}

//! Which of the scripts' lines the tests have run.

use std::collections::BTreeMap;
use std::sync::Arc;

use coupler_diagnostics::Source;
use coupler_squirrel_vm::{Trace, Vm};

use crate::profile::Titles;

#[derive(Clone, Debug, Default)]
struct Function {
    name: String,
    line: u32,
    calls: u64,
    runs_by_line: BTreeMap<u32, u64>,
}

/// By the file's name, and by where the function ends.
#[derive(Clone, Debug, Default)]
pub struct Coverage(BTreeMap<String, BTreeMap<Option<u32>, Function>>);

pub struct FileCoverage {
    pub file: String,
    /// Each function's line, name and calls, in the order of the lines.
    pub functions: Vec<(u32, String, u64)>,
    /// How often each line that has code ran.
    pub lines: BTreeMap<u32, u64>,
}

impl Coverage {
    /// Compiles the files by themselves, so that those which no test loads count too.
    pub(super) fn blank(sources: Vec<Arc<Source>>) -> Self {
        let (mut coverage, mut titles) = (Self::default(), Titles::default());
        let mut vm = Vm::new(usize::MAX);
        vm.start_tracing();
        sources.iter().for_each(|source| drop(vm.compile(source)));
        for traced in vm.take_trace_of_operations().unwrap_or_default().functions {
            let (name, place) = titles.of(&traced);
            let written = traced.lines.iter().filter(|(_, line)| line.runs.is_some());
            let runs_by_line = written.map(|(&number, _)| (number, 0)).collect();
            let file = coverage.0.entry(traced.source.name().to_owned()).or_default();
            file.insert(traced.end, Function { name, line: place.line(), calls: 0, runs_by_line });
        }
        coverage
    }

    pub(super) fn add(&mut self, trace: &Trace) {
        for traced in &trace.functions {
            let file = self.0.get_mut(traced.source.name());
            let Some(function) = file.and_then(|file| file.get_mut(&traced.end)) else { continue };
            function.calls += traced.calls;
            for (number, runs) in &mut function.runs_by_line {
                *runs += traced.lines.get(number).and_then(|line| line.runs).unwrap_or(0);
            }
        }
    }

    /// Adds the counts of other tests of the same scripts.
    pub fn merge(&mut self, other: Self) {
        let own = self.0.values_mut().flat_map(BTreeMap::values_mut);
        for (own, other) in own.zip(other.0.into_values().flat_map(BTreeMap::into_values)) {
            own.calls += other.calls;
            own.runs_by_line
                .values_mut()
                .zip(other.runs_by_line.values())
                .for_each(|(own, other)| *own += other);
        }
    }

    pub fn files(&self) -> Vec<FileCoverage> {
        let file = |(file, all): (&String, &BTreeMap<Option<u32>, Function>)| {
            let mut lines = BTreeMap::new();
            // A function on one line is made when its file loads, which says nothing about its body.
            for (&number, &runs) in all.values().flat_map(|function| &function.runs_by_line) {
                lines.entry(number).and_modify(|least: &mut u64| *least = runs.min(*least)).or_insert(runs);
            }
            let written = all.iter().filter(|(end, _)| end.is_some());
            let mut functions: Vec<_> = written.map(|(_, it)| (it.line, it.name.clone(), it.calls)).collect();
            functions.sort();
            FileCoverage { file: file.clone(), functions, lines }
        };
        self.0.iter().map(file).collect()
    }
}

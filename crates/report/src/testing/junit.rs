//! The results of tests as JUnit XML.

use coupler_diagnostics::Diagnostic;

use super::TestRun;

pub const JUNIT_START: &str = "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites ";

impl TestRun {
    /// A suite for each file. There are no times, so that the same run gives the same bytes.
    pub fn junit(&self) -> String {
        let (tests, failures, errors) =
            (self.cases.len() + self.faults.len(), self.failed().count(), self.faults.len());
        let mut xml = format!(
            "{JUNIT_START}name=\"coupler\" tests=\"{tests}\" failures=\"{failures}\" errors=\"{errors}\">\n"
        );
        for cases in self.cases.chunk_by(|a, b| a.file == b.file) {
            let (name, failures) =
                (escaped(&cases[0].group), cases.iter().filter(|it| !it.failure.is_empty()).count());
            xml += &format!(
                "  <testsuite name=\"{name}\" tests=\"{}\" failures=\"{failures}\" errors=\"0\">\n",
                cases.len()
            );
            for case in cases {
                let (function, file, line) = (escaped(&case.function), escaped(&case.file), case.line);
                xml += &format!(
                    "    <testcase name=\"{function}\" classname=\"{name}\" file=\"{file}\" line=\"{line}\">\n"
                );
                xml += &problem("failure", &case.failure);
                if !case.output.is_empty() {
                    xml += &format!("      <system-out>{}</system-out>\n", escaped(&case.output.join("\n")));
                }
                xml += "    </testcase>\n";
            }
            xml += "  </testsuite>\n";
        }
        if errors > 0 {
            xml += &format!(
                "  <testsuite name=\"test files\" tests=\"{errors}\" failures=\"0\" errors=\"{errors}\">\n"
            );
            for fault in &self.faults {
                let name =
                    fault.labels.first().map_or(fault.code.to_owned(), |label| label.place.to_string());
                xml += &format!("    <testcase name=\"{}\" classname=\"test files\">\n", escaped(&name));
                xml += &(problem("error", std::slice::from_ref(fault)) + "    </testcase>\n");
            }
            xml += "  </testsuite>\n";
        }
        xml + "</testsuites>\n"
    }
}

fn problem(element: &str, diagnostics: &[Diagnostic]) -> String {
    let Some(first) = diagnostics.first() else { return String::new() };
    let all: Vec<_> = diagnostics.iter().map(Diagnostic::to_string).collect();
    let (message, text) = (escaped(&first.message), escaped(&all.join("\n")));
    format!("      <{element} message=\"{message}\" type=\"{}\">{text}</{element}>\n", first.code)
}

/// Text for an attribute or an element. XML has no way to write most control characters.
fn escaped(text: &str) -> String {
    let mut xml = String::new();
    for c in text.chars() {
        match c {
            '&' => xml += "&amp;",
            '<' => xml += "&lt;",
            '>' => xml += "&gt;",
            '"' => xml += "&quot;",
            '\n' | '\t' => xml.push(c),
            '\0'..' ' | '\u{fffe}' | '\u{ffff}' => xml.push('?'),
            _ => xml.push(c),
        }
    }
    xml
}

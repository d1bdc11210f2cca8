//! What is wrong with the desk as a whole, for as long as it is wrong.

use std::collections::BTreeMap;

/// At most one problem for each topic, such as the journal or a serial port.
#[derive(Debug, Default)]
pub(crate) struct Problems {
    standing: BTreeMap<String, String>,
    /// Those that the terminal has not been told of.
    news: Vec<String>,
    /// How often they have changed.
    pub(crate) changes: u64,
}

impl Problems {
    /// Says what is wrong with something, or that nothing is.
    pub(crate) fn set(&mut self, topic: &str, problem: Option<String>) {
        if self.standing.get(topic) == problem.as_ref() {
            return;
        }
        self.changes += 1;
        self.standing.remove(topic);
        if let Some(problem) = problem {
            self.news.push(problem.clone());
            self.standing.insert(topic.to_owned(), problem);
        }
    }

    pub(crate) fn all(&self) -> impl Iterator<Item = &str> {
        self.standing.values().map(String::as_str)
    }

    pub(crate) fn take_news(&mut self) -> Vec<String> {
        std::mem::take(&mut self.news)
    }
}

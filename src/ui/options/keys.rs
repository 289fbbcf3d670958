//! The page on which keys are bound.

use anyhow::ensure;
use egui::{Button, RichText, Role, TextEdit, Ui, WidgetInfo};

use super::{choice, named};
use crate::codec::from_windows_1252;
use crate::input::{Action, Chord, Import, Keymap, Preset};
use crate::render::Memo;
use crate::ui::theme::BRASS;
use crate::ui::widgets;

/// In bytes. The original's are about 20 KiB.
const LARGEST_KEYMAP: u64 = 256 << 10;

#[derive(Default)]
pub struct Page {
    /// The action that the next key is for, and the key that it replaces.
    choosing: Option<(Action, Option<Chord>)>,
    search: String,
    lines: Memo<String, Vec<Line>>,
    path: String,
    /// What came of the latest change.
    outcome: Option<String>,
}

impl Page {
    pub fn is_choosing(&self) -> bool {
        self.choosing.is_some()
    }

    pub fn chose(&mut self, chord: Option<Chord>, keymap: &mut Keymap) {
        let (Some((action, replaced)), Some(chord)) = (self.choosing.take(), chord) else { return };
        if let Some(replaced) = replaced {
            keymap.unbind(action, replaced);
        }
        self.outcome = keymap.bind(action, chord).map(|loser| format!("{chord} was taken from “{}”.", loser.label()));
    }

    pub(super) fn show(&mut self, ui: &mut Ui, keymap: &mut Keymap) {
        ui.horizontal(|ui| {
            choice(ui, "Preset", &mut keymap.preset, [(Preset::Retail, "Retail"), (Preset::Modern, "Modern")]);
            let unchanged = Keymap::of(keymap.preset);
            if ui.add_enabled(*keymap != unchanged, Button::new("Undo all my changes")).clicked() {
                *keymap = unchanged;
            }
        });
        named(ui, "Import a .keymap", |ui| {
            let path =
                ui.add(TextEdit::singleline(&mut self.path).hint_text("The file's full path").desired_width(360.0));
            ui.ctx().accesskit_node_builder(path.id, |node| node.set_label("Key map file"));
            if ui.button("Import").clicked() {
                let path = self.path.trim().trim_matches('"');
                self.outcome =
                    Some(import(path, keymap).unwrap_or_else(|why| format!("{path:?} was not imported: {why}.")));
            }
        });
        match &self.outcome {
            Some(outcome) => _ = ui.label(RichText::new(outcome).color(BRASS)),
            None => widgets::note(ui, "Click a key to change it, right-click to remove it, or click + to add one."),
        }
        widgets::search(ui, &mut self.search);
        let lines = self.lines.get(self.search.clone(), |search| lines(search)).clone();
        widgets::rows(ui, "keys", 25.0, lines.len(), |ui, index| match lines[index] {
            Line::Heading(title) => widgets::heading(ui, title),
            Line::Binding(action) => self.binding(ui, action, keymap),
        });
    }

    fn binding(&mut self, ui: &mut Ui, action: Action, keymap: &mut Keymap) {
        named(ui, &action.label(), |ui| {
            for chord in keymap.keys(action).iter().copied().map(Some).chain([None]).collect::<Vec<_>>() {
                let name = chord.map_or("+".to_owned(), |chord| chord.to_string());
                let is_chosen = self.choosing == Some((action, chord));
                let button = Button::new(if is_chosen { "Press a key…" } else { &name }).selected(is_chosen);
                let response = ui.add_sized([if chord.is_some() { 116.0 } else { 24.0 }, 22.0], button);
                response.widget_info(|| WidgetInfo::labeled(Role::Button, true, format!("{}: {name}", action.label())));
                if response.clicked() {
                    self.choosing = Some((action, chord));
                }
                if let Some(chord) = chord.filter(|_| response.secondary_clicked()) {
                    keymap.unbind(action, chord);
                }
            }
        });
    }
}

#[derive(Clone, Copy)]
enum Line {
    Heading(&'static str),
    Binding(Action),
}

fn lines(search: &str) -> Vec<Line> {
    let wanted = search.trim().to_lowercase();
    let matches =
        |action: &Action| format!("{} {}", action.section().title, action.label()).to_lowercase().contains(&wanted);
    let actions: Vec<_> = Action::all().filter(matches).collect();
    let sections = actions.chunk_by(|a, b| a.section() == b.section());
    let heading = |section: &[Action]| Line::Heading(section[0].section().title);
    sections.flat_map(|it| [heading(it)].into_iter().chain(it.iter().copied().map(Line::Binding))).collect()
}

fn import(path: &str, keymap: &mut Keymap) -> anyhow::Result<String> {
    let file = std::fs::metadata(path)?;
    ensure!(file.is_file() && file.len() <= LARGEST_KEYMAP, "it is no file of up to 256 KiB");
    let import = Import::read(&from_windows_1252(&std::fs::read(path)?))?;
    *keymap = import.keymap;
    Ok(format!("Imported, but for {} bindings of actions or devices that acdream lacks.", import.skipped))
}

//! Keeps a mixer playing on the system's sound device, for as long as there is one and whenever it returns.

#[cfg_attr(target_os = "linux", path = "pulse.rs")]
#[cfg_attr(not(target_os = "linux"), path = "cpal.rs")]
mod system;

use std::sync::mpsc::{self, Receiver, Sender};
use std::thread;
use std::time::Duration;

use super::Mixer;

const RETRY: Duration = Duration::from_secs(1);

/// `Ok` when the device starts to play, and otherwise why it does not.
type Report = Result<(), String>;

/// The game loop's view of the device's thread.
#[derive(Default)]
pub(super) struct Device {
    reports: Option<Receiver<Report>>,
    absent: bool,
    notice: Option<String>,
}

impl Device {
    pub fn open(mixer: Mixer) -> Self {
        let (sender, reports) = mpsc::channel();
        let thread = thread::Builder::new().name("sound".into());
        if let Err(error) = thread.spawn({
            let sender = sender.clone();
            move || keep_playing(mixer, &sender)
        }) {
            _ = sender.send(Err(error.to_string()));
        }
        Self { reports: Some(reports), ..Self::default() }
    }

    /// It is taken to be there until it is known not to be.
    pub fn is_present(&mut self) -> bool {
        for report in self.reports.iter().flat_map(Receiver::try_iter) {
            if std::mem::replace(&mut self.absent, report.is_err()) != report.is_err() {
                let notice = report.map_or_else(
                    |why| format!("There is no sound: {why}. It will come back by itself when it can."),
                    |()| "Sound is back.".into(),
                );
                tracing::warn!("{notice}");
                self.notice = Some(notice);
            }
        }
        !self.absent
    }

    pub fn take_notice(&mut self) -> Option<String> {
        self.is_present();
        self.notice.take()
    }
}

fn keep_playing(mut mixer: Mixer, reports: &Sender<Report>) {
    while let Err(error) = system::play(&mut mixer, || _ = reports.send(Ok(())))
        && reports.send(Err(error.to_string())).is_ok()
    {
        thread::sleep(RETRY);
    }
}

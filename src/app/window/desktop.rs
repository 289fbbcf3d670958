//! Reaches the desktop and opens a window on it, or says what is missing.

use std::fmt::Display;

use winit::dpi::LogicalSize;
use winit::event_loop::{ActiveEventLoop, EventLoop};
use winit::window::{Window, WindowAttributes};

const SIZE: LogicalSize<f64> = LogicalSize::new(1280.0, 800.0);
/// What a title bar and a task bar take of a screen's height, in points.
const BARS: f64 = 90.0;

#[derive(Debug, thiserror::Error)]
pub enum DesktopError {
    #[cfg(target_os = "linux")]
    #[error("there is no display to open a window on; start acdream from a desktop, or use `acdream play --headless`")]
    NoDisplay,
    #[error("no window can be opened ({cause}); {remedy}, or use `acdream play --headless`")]
    Refused { cause: String, remedy: &'static str },
    #[error("the connection to the desktop was lost; start acdream again")]
    Lost,
}

pub fn connect<T>() -> Result<EventLoop<T>, DesktopError> {
    system::check()?;
    EventLoop::with_user_event().build().map_err(refused)
}

/// On a screen with no room for the usual size, such as most laptops', the chat and the toolbar would be out of sight.
pub fn open_window(event_loop: &ActiveEventLoop) -> Result<Window, DesktopError> {
    let monitor = event_loop.primary_monitor().or_else(|| event_loop.available_monitors().next());
    let is_cramped = monitor.is_some_and(|monitor| {
        let room = monitor.size().to_logical::<f64>(monitor.scale_factor());
        room.width < SIZE.width || room.height < SIZE.height + BARS
    });
    let attributes = system::attributes().with_title("acdream").with_inner_size(SIZE).with_maximized(is_cramped);
    event_loop.create_window(attributes).map_err(refused)
}

/// winit's text begins with a place in its own source.
fn refused(error: impl Display) -> DesktopError {
    let text = error.to_string();
    let cause = text.strip_prefix("os error at ").and_then(|rest| rest.split_once(": ")).map_or(&*text, |it| it.1);
    DesktopError::Refused { cause: cause.to_owned(), remedy: system::remedy() }
}

#[cfg(target_os = "linux")]
mod system {
    use winit::platform::wayland::WindowAttributesExtWayland;

    use super::*;

    fn is_set(variable: &str) -> bool {
        std::env::var_os(variable).is_some_and(|value| !value.is_empty())
    }

    /// winit then never tries X11.
    fn is_wayland() -> bool {
        is_set("WAYLAND_DISPLAY") || is_set("WAYLAND_SOCKET")
    }

    /// winit would panic without its keyboard library.
    pub fn check() -> Result<(), DesktopError> {
        if !is_wayland() && !is_set("DISPLAY") {
            Err(DesktopError::NoDisplay)
        } else if xkbcommon_dl::xkbcommon_option().is_none() {
            Err(refused("libxkbcommon is missing"))
        } else if !is_wayland() && xkbcommon_dl::x11::xkbcommon_x11_option().is_none() {
            Err(refused("libxkbcommon-x11 is missing"))
        } else {
            Ok(())
        }
    }

    pub fn remedy() -> &'static str {
        if is_wayland() {
            "check WAYLAND_DISPLAY (unset it for X11) and that libwayland-client and libxkbcommon are installed"
        } else {
            "check DISPLAY and that libX11, libX11-xcb, libXcursor, libXi and libxkbcommon-x11 are installed"
        }
    }

    /// Desktops group windows, and apply rules to them, by this name. It serves X11 too.
    pub fn attributes() -> WindowAttributes {
        Window::default_attributes().with_name("acdream", "acdream")
    }
}

#[cfg(not(target_os = "linux"))]
mod system {
    use super::*;

    pub fn check() -> Result<(), DesktopError> {
        Ok(())
    }

    pub fn remedy() -> &'static str {
        "start acdream from a desktop"
    }

    pub fn attributes() -> WindowAttributes {
        Window::default_attributes()
    }
}

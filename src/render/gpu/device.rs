//! Finds a graphics device and watches for its loss.

use std::sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError};

use wgpu::{DownlevelFlags, Features};

const REMEDY: &str = "install or update a Vulkan, Metal or DirectX 12 driver (on Linux, Mesa's Vulkan drivers will do)";

#[derive(Debug, thiserror::Error)]
pub enum GpuError {
    #[error("no GPU was found; {REMEDY}")]
    NoAdapter,
    #[error("no GPU driver can draw to the window; {REMEDY}")]
    NoSurface,
    #[error("the GPU \"{0}\" lacks indirect drawing or storage buffers; {REMEDY}")]
    Unsuitable(String),
    #[error("the GPU failed ({0}); {REMEDY}")]
    Failed(String),
    #[error("this GPU cannot draw a picture of {width}x{height}; keep each side between 1 and {limit}")]
    Size { width: u32, height: u32, limit: u32 },
}

/// An open graphics device. Clones share it.
#[derive(Clone)]
pub struct Gpu {
    pub device: wgpu::Device,
    pub queue: wgpu::Queue,
    failure: Arc<OnceLock<String>>,
    submissions: Arc<Mutex<()>>,
}

impl Gpu {
    /// Opens the best device for drawing with no window.
    pub fn headless() -> Result<Self, GpuError> {
        let instance = instance(wgpu::InstanceDescriptor::new_without_display_handle());
        Self::open(&adapter(&instance, None)?)
    }

    pub(super) fn open(adapter: &wgpu::Adapter) -> Result<Self, GpuError> {
        let needed = DownlevelFlags::INDIRECT_EXECUTION | DownlevelFlags::FRAGMENT_STORAGE;
        if !adapter.features().contains(Features::INDIRECT_FIRST_INSTANCE)
            || !adapter.get_downlevel_capabilities().flags.contains(needed)
        {
            return Err(GpuError::Unsuitable(adapter.get_info().name));
        }
        let request = adapter.request_device(&wgpu::DeviceDescriptor {
            required_features: adapter.features()
                & (Features::INDIRECT_FIRST_INSTANCE | Features::DEPTH32FLOAT_STENCIL8),
            required_limits: adapter.limits(),
            ..Default::default()
        });
        let (device, queue) = pollster::block_on(request).map_err(|error| GpuError::Failed(one_line(&error)))?;

        // Left alone, wgpu panics on an error such as running out of memory.
        let failure = Arc::new(OnceLock::new());
        let (on_error, on_loss) = (failure.clone(), failure.clone());
        device.on_uncaptured_error(Arc::new(move |error| record_failure(&on_error, &error)));
        device.set_device_lost_callback(move |_, message| _ = on_loss.set(format!("device lost: {message}")));
        Ok(Self { device, queue, failure, submissions: Arc::default() })
    }

    /// Whether the device has stopped working. Everything made on it must then be made again on a new one.
    pub fn is_lost(&self) -> bool {
        self.failure.get().is_some()
    }

    /// Whether a CPU stands in for the GPU.
    pub fn is_software(&self) -> bool {
        self.device.adapter_info().device_type == wgpu::DeviceType::Cpu
    }

    /// Waits until all that has been submitted is drawn.
    pub fn finish(&self) -> Result<(), GpuError> {
        // wgpu panics if it finds the device lost while it waits.
        if !self.is_lost()
            && let Err(error) = self.device.poll(wgpu::PollType::wait_indefinitely())
        {
            record_failure(&self.failure, &error);
        }
        self.failure.get().map_or(Ok(()), |cause| Err(GpuError::Failed(cause.clone())))
    }

    /// What `make` returns, unless the GPU had no memory for it. The device then goes on working.
    pub(super) fn if_room<T>(&self, make: impl FnOnce() -> T) -> Option<T> {
        let scope = self.device.push_error_scope(wgpu::ErrorFilter::OutOfMemory);
        let made = make();
        pollster::block_on(scope.pop()).is_none().then_some(made)
    }

    /// Keeps other threads from submitting, since a surface can only be configured while the queue is idle.
    pub(super) fn hold_submissions(&self) -> MutexGuard<'_, ()> {
        lock(&self.submissions)
    }
}

pub(super) fn instance(descriptor: wgpu::InstanceDescriptor) -> wgpu::Instance {
    // The default flags check each indirect draw on the CPU and again on the GPU. `WGPU_*` variables still apply.
    wgpu::Instance::new(wgpu::InstanceDescriptor { flags: wgpu::InstanceFlags::empty(), ..descriptor }.with_env())
}

pub(super) fn adapter(instance: &wgpu::Instance, surface: Option<&wgpu::Surface>) -> Result<wgpu::Adapter, GpuError> {
    let request = instance.request_adapter(&wgpu::RequestAdapterOptions {
        power_preference: wgpu::PowerPreference::from_env().unwrap_or(wgpu::PowerPreference::HighPerformance),
        compatible_surface: surface,
        ..Default::default()
    });
    pollster::block_on(request).map_err(|_| GpuError::NoAdapter)
}

/// Locks data that stays consistent even if a holder panics.
pub(in crate::render) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

fn record_failure(failure: &OnceLock<String>, error: &dyn std::error::Error) {
    failure.get_or_init(|| {
        let cause = one_line(error);
        tracing::error!("the GPU failed: {cause}");
        cause
    });
}

pub(super) fn one_line(error: &dyn std::error::Error) -> String {
    error.to_string().split_whitespace().collect::<Vec<_>>().join(" ")
}

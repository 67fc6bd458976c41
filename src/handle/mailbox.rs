//! A channel from a handle's threads to the handle, which also wakes the front end.

use std::sync::{Arc, OnceLock, mpsc};

pub(crate) type Wake = Box<dyn Fn() + Send + Sync>;

pub(crate) struct Mailbox<T> {
    pub messages: mpsc::Receiver<T>,
    sender: mpsc::Sender<T>,
    wake: Arc<OnceLock<Wake>>,
}

pub(crate) struct Sender<T>(mpsc::Sender<T>, Arc<OnceLock<Wake>>);

impl<T> Mailbox<T> {
    pub fn new() -> Self {
        let (sender, messages) = mpsc::channel();
        Self { messages, sender, wake: Arc::default() }
    }

    pub fn sender(&self) -> Sender<T> {
        Sender(self.sender.clone(), Arc::clone(&self.wake))
    }

    pub fn wake_with(&self, wake: Wake) {
        _ = self.wake.set(wake);
    }
}

impl<T> Sender<T> {
    pub fn send(&self, message: T) {
        // If the handle has gone, nobody wants the message.
        _ = self.0.send(message);
        self.1.get().inspect(|wake| wake());
    }
}

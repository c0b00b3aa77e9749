//! Long work: batches, and jobs on an embedded queue or on NATS.
//!
//! A request becomes a [`Submission`], which a [`Queue`] keeps. Whoever runs the job turns its
//! [`Spec`] into [`Work`]: one operation, or a [`batch`].

pub mod batch;
mod clock;
pub mod cluster;
mod embedded;
mod queue;
mod spec;
mod work;

pub use clock::{Clock, Stop};
pub use embedded::Embedded;
pub use queue::{Limits, Owner, Queue, Ticket};
pub use spec::{Spec, Submission};
pub use work::{Answer, Single, Work, search_progress};

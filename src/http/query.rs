//! Reads a query that is not a request, with the same forgiveness and the same errors.

use actix_web::HttpRequest;

use crate::api::json::{self, Fields};
use crate::api::{Problem, input};

pub fn fields<T>(
    request: &HttpRequest,
    known: &[&'static str],
    read: impl FnOnce(&Fields) -> Result<T, Problem>,
) -> Result<T, Problem> {
    let fields = input::query_fields(request.query_string(), known)?;
    Fields::of(&fields, known).and_then(|it| read(&it)).map_err(Problem::naming_field)
}

/// A query that holds only whole numbers.
pub fn numbers<const N: usize>(
    request: &HttpRequest,
    names: [&'static str; N],
) -> Result<[Option<u64>; N], Problem> {
    fields(request, &names, |fields| {
        let mut numbers = [None; N];
        for (number, name) in numbers.iter_mut().zip(names) {
            *number = fields.get(name, |it| json::whole_in(it, 0..=u64::MAX))?;
        }
        Ok(numbers)
    })
}

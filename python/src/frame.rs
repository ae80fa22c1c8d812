//! Rows as Arrow's columns, for pandas, polars and DuckDB.

use std::collections::HashMap;
use std::sync::Arc;

use arrow_array::cast::AsArray;
use arrow_array::ffi_stream::FFI_ArrowArrayStream;
use arrow_array::types::{Float64Type, Int64Type};
use arrow_array::{Array, ArrayRef, Float64Array, Int64Array, LargeStringArray, RecordBatch, RecordBatchIterator};
use arrow_schema::{DataType, Field, Schema, SchemaRef};
use pyo3::prelude::*;
use pyo3::types::{PyByteArray, PyCapsule, PyDict, PyList, PyString};
use treeshape::api::measure::{Batch, Cells, Column, Kind, Values};
use treeshape::report::{Cell, Table};

/// Typed rows. Copies share their memory.
#[derive(Clone)]
pub struct Frame {
    schema: SchemaRef,
    batches: Vec<RecordBatch>,
}

impl Frame {
    fn new(fields: Vec<Field>, batches: impl IntoIterator<Item = Vec<ArrayRef>>) -> Self {
        let schema = Arc::new(Schema::new(fields));
        let batch = |columns| RecordBatch::try_new(schema.clone(), columns).expect("the columns fit their headings");
        Self { batches: batches.into_iter().map(batch).collect(), schema }
    }

    /// The rows of `measure`.
    pub fn of_batches(columns: &[Column], batches: Vec<Batch>) -> Self {
        let field = |column: &Column| {
            let kind = match column.kind {
                Kind::Text => DataType::LargeUtf8,
                Kind::Whole => DataType::Int64,
                Kind::Real => DataType::Float64,
            };
            Field::new(&column.name, kind, true)
        };
        let arrays = batches.into_iter().map(|batch| batch.columns.into_iter().map(array_of_values).collect());
        Self::new(columns.iter().map(field).collect(), arrays)
    }

    /// The rows of a table, with the numbers that its CSV has.
    pub fn of_table(table: &Table) -> std::io::Result<Self> {
        let mut columns = vec![Vec::new(); table.columns.len()];
        table.try_for_each_row(&mut |row| {
            for (column, cell) in columns.iter_mut().zip(row) {
                column.push(cell.clone());
            }
            Ok(())
        })?;
        let arrays: Vec<ArrayRef> = columns.into_iter().map(array_of_cells).collect();
        let field = |(name, array): (&String, &ArrayRef)| Field::new(name, array.data_type().clone(), true);
        Ok(Self::new(table.columns.iter().zip(&arrays).map(field).collect(), [arrays]))
    }

    pub fn names(&self) -> Vec<String> {
        self.schema.fields().iter().map(|field| field.name().clone()).collect()
    }

    pub fn rows(&self) -> usize {
        self.batches.iter().map(RecordBatch::num_rows).sum()
    }

    /// The capsule of Arrow's PyCapsule interface.
    pub fn stream<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyCapsule>> {
        let reader = RecordBatchIterator::new(self.batches.clone().into_iter().map(Ok), self.schema.clone());
        PyCapsule::new_with_value(py, FFI_ArrowArrayStream::new(Box::new(reader)), c"arrow_array_stream")
    }

    /// A data frame, made without pyarrow, which pandas does not require.
    pub fn to_pandas<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        let (pandas, columns) = (py.import("pandas")?, PyDict::new(py));
        for (index, field) in self.schema.fields().iter().enumerate() {
            let arrays: Vec<&ArrayRef> = self.batches.iter().map(|batch| batch.column(index)).collect();
            let column = match field.data_type() {
                DataType::LargeUtf8 => self.list(py, index)?.into_any(),
                DataType::Int64 if arrays.iter().all(|array| array.null_count() == 0) => {
                    let numbers = arrays.iter().flat_map(|array| array.as_primitive::<Int64Type>().values());
                    self.numpy(py, numbers.map(|number| number.to_ne_bytes()), "int64")?
                }
                _ => {
                    let numbers = arrays.iter().flat_map(|array| (0..array.len()).map(|row| real(array, row)));
                    self.numpy(py, numbers.map(f64::to_ne_bytes), "float64")?
                }
            };
            columns.set_item(index, column)?;
        }
        let options = PyDict::new(py);
        options.set_item("copy", false)?;
        let frame = pandas.call_method("DataFrame", (columns,), Some(&options))?;
        // Set afterwards, since a key of the user's may repeat another column's name.
        frame.setattr("columns", self.names())?;
        Ok(frame)
    }

    /// One column as a list, with `None` where a row has no value.
    pub fn list<'py>(&self, py: Python<'py>, index: usize) -> PyResult<Bound<'py, PyList>> {
        let list = PyList::empty(py);
        // A file's name stands in thousands of rows, and need be made only once.
        let mut made: HashMap<&str, Bound<PyString>> = HashMap::new();
        for array in self.batches.iter().map(|batch| batch.column(index)) {
            py.check_signals()?;
            match array.data_type() {
                DataType::Int64 => array.as_primitive::<Int64Type>().iter().try_for_each(|value| list.append(value))?,
                DataType::Float64 => {
                    array.as_primitive::<Float64Type>().iter().try_for_each(|value| list.append(value))?
                }
                _ => {
                    for text in array.as_string::<i64>() {
                        list.append(text.map(|text| &*made.entry(text).or_insert_with(|| PyString::new(py, text))))?;
                    }
                }
            }
        }
        Ok(list)
    }

    fn numpy<'py>(
        &self,
        py: Python<'py>,
        values: impl Iterator<Item = [u8; 8]>,
        kind: &str,
    ) -> PyResult<Bound<'py, PyAny>> {
        let bytes = PyByteArray::new_with(py, 8 * self.rows(), |bytes| {
            let mut slots = bytes.as_chunks_mut().0.iter_mut();
            values.for_each(|value| *slots.next().expect("there is a slot for each row") = value);
            Ok(())
        })?;
        py.import("numpy")?.call_method1("frombuffer", (bytes, kind))
    }
}

fn real(array: &ArrayRef, row: usize) -> f64 {
    match array.data_type() {
        _ if array.is_null(row) => f64::NAN,
        DataType::Int64 => array.as_primitive::<Int64Type>().value(row) as f64,
        _ => array.as_primitive::<Float64Type>().value(row),
    }
}

fn array_of_values(cells: Cells) -> ArrayRef {
    let is_present = |row: usize| cells.missing.binary_search(&row).is_err();
    match cells.values {
        Values::Whole(numbers) if cells.missing.is_empty() => Arc::new(Int64Array::from(numbers)),
        Values::Real(numbers) if cells.missing.is_empty() => Arc::new(Float64Array::from(numbers)),
        Values::Whole(numbers) => Arc::new(Int64Array::from_iter(present(numbers, is_present))),
        Values::Real(numbers) => Arc::new(Float64Array::from_iter(present(numbers, is_present))),
        Values::Text { text, ends } => {
            let starts = std::iter::once(&0).chain(&ends);
            let texts = starts.zip(&ends).map(|(&start, &end)| &text[start..end]);
            Arc::new(LargeStringArray::from_iter(present(texts, is_present)))
        }
    }
}

fn present<T>(
    values: impl IntoIterator<Item = T>,
    is_present: impl Fn(usize) -> bool,
) -> impl Iterator<Item = Option<T>> {
    values.into_iter().enumerate().map(move |(row, value)| is_present(row).then_some(value))
}

fn array_of_cells(cells: Vec<Cell>) -> ArrayRef {
    let filled = || cells.iter().filter(|cell| **cell != Cell::Blank);
    if filled().any(|cell| cell.value().is_none()) {
        let text = |cell: Cell| match cell {
            Cell::Blank => None,
            Cell::Text(text) | Cell::Figures(text) => Some(text),
            number => number.value().map(|value| value.to_string()),
        };
        Arc::new(LargeStringArray::from_iter(cells.into_iter().map(text)))
    } else if filled().next().is_some() && filled().all(|cell| matches!(cell, Cell::Count(_))) {
        Arc::new(Int64Array::from_iter(cells.iter().map(|cell| cell.value().map(|value| value as i64))))
    } else {
        Arc::new(Float64Array::from_iter(cells.iter().map(Cell::value)))
    }
}

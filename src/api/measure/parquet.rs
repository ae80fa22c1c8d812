//! Rows as Parquet.

use std::io::{self, Write};
use std::sync::Arc;

use parquet::basic::{Compression, ConvertedType, Repetition, Type as Physical};
use parquet::data_type::{ByteArray, ByteArrayType, DataType, DoubleType, Int64Type};
use parquet::errors::ParquetError;
use parquet::file::properties::{EnabledStatistics, WriterProperties};
use parquet::file::writer::{SerializedColumnWriter, SerializedFileWriter};
use parquet::schema::types::Type;

use super::batch::{Batch, Cells, Typed, Values};
use crate::analysis::rows::{Column, Kind, RowError, Rows};
use crate::read::{Reading, TreeSource};

/// A row group is held in memory until it has this many rows, or this much text.
const GROUP_ROWS: usize = 1 << 17;
const GROUP_BYTES: usize = 32 << 20;

fn schema(columns: &[Column]) -> Result<Type, ParquetError> {
    let field = |column: &Column| {
        let (physical, converted) = match column.kind {
            Kind::Text => (Physical::BYTE_ARRAY, ConvertedType::UTF8),
            Kind::Whole => (Physical::INT64, ConvertedType::NONE),
            Kind::Real => (Physical::DOUBLE, ConvertedType::NONE),
        };
        let repetition = if column.is_optional { Repetition::OPTIONAL } else { Repetition::REQUIRED };
        let builder = Type::primitive_type_builder(&column.name, physical);
        builder.with_converted_type(converted).with_repetition(repetition).build().map(Arc::new)
    };
    Type::group_type_builder("rows").with_fields(columns.iter().map(field).collect::<Result<_, _>>()?).build()
}

/// Parquet stores only the values that are there, with a level of 1 for each of those rows and 0 for the others.
fn write_values<T: DataType>(
    values: &[T::T],
    missing: Option<&[usize]>,
    writer: &mut SerializedColumnWriter,
) -> Result<usize, ParquetError> {
    let Some(missing) = missing else { return writer.typed::<T>().write_batch(values, None, None) };
    let mut levels = vec![1; values.len()];
    for &row in missing {
        levels[row] = 0;
    }
    let present = values.iter().zip(&levels).filter(|(_, level)| **level == 1).map(|(value, _)| value.clone());
    writer.typed::<T>().write_batch(&present.collect::<Vec<_>>(), Some(&levels), None)
}

fn write_cells(cells: &Cells, column: &Column, writer: &mut SerializedColumnWriter) -> Result<usize, ParquetError> {
    let missing = column.is_optional.then_some(&cells.missing[..]);
    match &cells.values {
        Values::Whole(numbers) => write_values::<Int64Type>(numbers, missing, writer),
        Values::Real(numbers) => write_values::<DoubleType>(numbers, missing, writer),
        Values::Text { text, ends } => {
            // The texts share one buffer. It is never empty, since some processors are very slow to compare texts
            // that point nowhere.
            let all = ByteArray::from([text.as_bytes(), b" "].concat());
            let starts = std::iter::once(&0).chain(ends);
            let texts: Vec<_> = starts.zip(ends).map(|(&start, &end)| all.slice(start, end - start)).collect();
            write_values::<ByteArrayType>(&texts, missing, writer)
        }
    }
}

/// Brings out the system's own error, so that a closed pipe is known for one.
fn io_error(error: ParquetError) -> io::Error {
    match error {
        ParquetError::External(cause) => cause.downcast().map_or_else(io::Error::other, |cause| *cause),
        other => io::Error::other(other),
    }
}

/// The rows that wait to be written as one row group.
#[derive(Default)]
struct Group {
    batches: Vec<Batch>,
    rows: usize,
    text_bytes: usize,
}

impl Group {
    fn add(&mut self, batch: Batch) {
        for cells in &batch.columns {
            if let Values::Text { text, .. } = &cells.values {
                self.text_bytes += text.len();
            }
        }
        self.rows += batch.rows;
        self.batches.push(batch);
    }

    fn write(self, columns: &[Column], file: &mut SerializedFileWriter<impl Write + Send>) -> Result<(), ParquetError> {
        let mut group = file.next_row_group()?;
        for (index, column) in columns.iter().enumerate() {
            let Some(mut writer) = group.next_column()? else { break };
            for batch in &self.batches {
                write_cells(&batch.columns[index], column, &mut writer)?;
            }
            writer.close()?;
        }
        group.close()?;
        Ok(())
    }
}

pub fn write(source: &dyn TreeSource, rows: &Rows, out: &mut (dyn Write + Send)) -> Result<Reading, RowError> {
    let columns = rows.columns();
    let schema = Arc::new(schema(&columns).map_err(io_error)?);
    let properties = WriterProperties::builder()
        .set_compression(Compression::SNAPPY)
        .set_statistics_enabled(EnabledStatistics::None);
    let mut file = SerializedFileWriter::new(out, schema, Arc::new(properties.build())).map_err(io_error)?;

    let mut group = Group::default();
    let reading = rows.stream(source, &Typed(&columns), |part| {
        if part.batch.rows > 0 {
            group.add(part.batch);
        }
        if group.rows >= GROUP_ROWS || group.text_bytes >= GROUP_BYTES {
            std::mem::take(&mut group).write(&columns, &mut file).map_err(io_error)?;
        }
        Ok(())
    })?;
    if group.rows > 0 {
        group.write(&columns, &mut file).map_err(io_error)?;
    }
    file.close().map_err(io_error)?;
    Ok(reading)
}

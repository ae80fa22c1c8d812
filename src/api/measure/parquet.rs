//! Rows as Parquet.

use std::io::{self, Write};
use std::sync::Arc;

use parquet::basic::Compression;
use parquet::data_type::{ByteArray, ByteArrayType, DoubleType, Int64Type};
use parquet::errors::ParquetError;
use parquet::file::properties::{EnabledStatistics, WriterProperties};
use parquet::file::writer::{SerializedColumnWriter, SerializedFileWriter};
use parquet::schema::parser::parse_message_type;

use super::{COLUMNS, WORDS};
use crate::analysis::rows::{Row, RowError, RowFormat, Rows};
use crate::measure::{Measure, Shape};
use crate::read::{Origin, Reading, TreeSource};
use crate::stats::Scale;

/// A row group is held in memory until it has this many rows, or this much text.
const GROUP_ROWS: usize = 1 << 17;
const GROUP_BYTES: usize = 32 << 20;

/// A column of texts, end to end.
#[derive(Default)]
struct Texts {
    bytes: Vec<u8>,
    ends: Vec<usize>,
}

impl Texts {
    fn push(&mut self, text: &str) {
        self.bytes.extend_from_slice(text.as_bytes());
        self.ends.push(self.bytes.len());
    }

    /// The values, which share one buffer.
    fn values(&self) -> Vec<ByteArray> {
        let all = ByteArray::from(self.bytes.clone());
        std::iter::once(&0)
            .chain(&self.ends)
            .zip(&self.ends)
            .map(|(&start, &end)| all.slice(start, end - start))
            .collect()
    }
}

#[derive(Default)]
struct Part {
    /// The file, line and id of the present tree.
    tree: (String, i64, String),
    /// File, id, label, category and words.
    texts: [Texts; 5],
    /// Line, start and end.
    numbers: [Vec<i64>; 3],
    shapes: Vec<Shape>,
}

struct Columns;

impl RowFormat for Columns {
    type Part = Part;

    fn begin_tree(&self, part: &mut Part, origin: Origin, id: &str) {
        part.tree = (origin.file.name.clone(), origin.line as i64, id.to_owned());
    }

    fn add(&self, Part { tree: (file, line, id), texts, numbers, shapes }: &mut Part, row: Row) {
        texts
            .iter_mut()
            .zip([file, id, row.label, row.category, row.words.unwrap_or("")])
            .for_each(|(column, text)| column.push(text));
        numbers
            .iter_mut()
            .zip([*line, row.span.start as i64, row.span.end as i64])
            .for_each(|(column, number)| column.push(number));
        shapes.push(*row.shape);
    }
}

/// Where in a [`Part`] a column's values are.
#[derive(Clone, Copy)]
enum Column {
    Text(usize),
    Number(usize),
    Measure(&'static Measure),
}

impl Column {
    fn declare(self, name: &str) -> String {
        match self {
            Self::Text(_) => format!("required binary {name} (UTF8);"),
            Self::Measure(measure) if measure.scale != Scale::Whole => format!("required double {name};"),
            Self::Number(_) | Self::Measure(_) => format!("required int64 {name};"),
        }
    }

    fn write(self, part: &Part, writer: &mut SerializedColumnWriter) -> Result<usize, ParquetError> {
        match self {
            Self::Text(index) => writer.typed::<ByteArrayType>().write_batch(&part.texts[index].values(), None, None),
            Self::Number(index) => writer.typed::<Int64Type>().write_batch(&part.numbers[index], None, None),
            Self::Measure(measure) => {
                let mut values = Vec::new();
                measure.of_each(&part.shapes, &mut values);
                if measure.scale != Scale::Whole {
                    return writer.typed::<DoubleType>().write_batch(&values, None, None);
                }
                writer.typed::<Int64Type>().write_batch(
                    &values.iter().map(|&value| value as i64).collect::<Vec<_>>(),
                    None,
                    None,
                )
            }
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

fn write_group(
    writer: &mut SerializedFileWriter<impl Write + Send>,
    columns: &[Column],
    parts: &[Part],
) -> Result<(), ParquetError> {
    let mut group = writer.next_row_group()?;
    for column in columns {
        let Some(mut writer) = group.next_column()? else { break };
        parts.iter().try_for_each(|part| column.write(part, &mut writer).map(drop))?;
        writer.close()?;
    }
    group.close().map(drop)
}

pub fn write(source: &dyn TreeSource, rows: &Rows, out: &mut (dyn Write + Send)) -> Result<Reading, RowError> {
    use Column::{Number, Text};
    let leading = COLUMNS.into_iter().zip([Text(0), Number(0), Text(1), Text(2), Text(3), Number(1), Number(2)]);
    let measures = rows.measures().into_iter().map(|measure| (measure.name, Column::Measure(measure)));
    let all = leading.chain(measures).chain(rows.words.then_some((WORDS, Text(4))));
    let (declarations, columns): (String, Vec<Column>) =
        all.map(|(name, column)| (column.declare(name), column)).unzip();
    let schema = parse_message_type(&format!("message rows {{ {declarations} }}")).map_err(io_error)?;
    let properties = WriterProperties::builder()
        .set_compression(Compression::SNAPPY)
        .set_statistics_enabled(EnabledStatistics::None);
    let mut writer =
        SerializedFileWriter::new(out, Arc::new(schema), Arc::new(properties.build())).map_err(io_error)?;

    let (mut waiting, mut count, mut bytes) = (Vec::new(), 0, 0);
    let reading = rows.stream(source, &Columns, |part| {
        count += part.shapes.len();
        bytes += part.texts.iter().map(|texts| texts.bytes.len()).sum::<usize>();
        waiting.extend((!part.shapes.is_empty()).then_some(part));
        if count >= GROUP_ROWS || bytes >= GROUP_BYTES {
            write_group(&mut writer, &columns, &std::mem::take(&mut waiting)).map_err(io_error)?;
            (count, bytes) = (0, 0);
        }
        Ok(())
    })?;
    if !waiting.is_empty() {
        write_group(&mut writer, &columns, &waiting).map_err(io_error)?;
    }
    writer.close().map_err(io_error)?;
    Ok(reading)
}

//! Matrix products, with the instructions chosen at run time.
//!
//! The nets here multiply a few rows at a time, where a general library spends as long on packing its operands as on
//! the product: `cargo bench --bench library -- product` compares this with matrixmultiply, which is several times
//! slower for one or two rows, and quicker from about twenty. One kernel serves all heights, so that a row's result
//! does not depend on its batch. All slices hold whole padded rows.

use std::array::from_fn;

use multiversion::multiversion;
use multiversion::target::target_cfg_f;

use super::Activation;
use super::matrix::{LANES, Matrix, padded};

/// With this many rows it pays to copy the columns in use next to each other, where they stay in the first cache.
const ROWS_WORTH_PACKING: usize = 24;

/// Without the instruction, a fused multiply-add is a slow library call.
#[inline(always)]
fn multiply_add<const FUSED: bool>(a: f32, b: f32, sum: f32) -> f32 {
    if FUSED { a.mul_add(b, sum) } else { a * b + sum }
}

#[inline(always)]
fn add_multiple<const FUSED: bool, const W: usize>(sums: &mut [f32; W], x: f32, factors: &[f32; W]) {
    for column in 0..W {
        sums[column] = multiply_add::<FUSED>(x, factors[column], sums[column]);
    }
}

#[inline(always)]
fn first<const N: usize>(numbers: &[f32]) -> &[f32; N] {
    numbers.first_chunk().expect("rows are padded")
}

/// Some adjacent columns of a product's right operand.
#[derive(Clone, Copy)]
struct Columns<'a> {
    numbers: &'a [f32],
    stride: usize,
    height: usize,
}

/// Keeps `R` rows of `W` sums in registers. Every sum is added up in the same order, whatever the tile.
#[inline(always)]
fn tile<const FUSED: bool, const R: usize, const W: usize>(a: &[f32], b: Columns, out: &mut [f32], stride: usize) {
    let rows: [&[f32]; R] = from_fn(|row| &a[row * padded(b.height)..][..b.height]);
    let mut sums: [[f32; W]; R] = from_fn(|row| *first(&out[row * stride..]));
    for k in 0..b.height {
        let factors: &[f32; W] = first(&b.numbers[k * b.stride..]);
        // Written out, since the compiler gives up on unrolling six rows, and then on vectors too.
        macro_rules! for_rows {
            ($($row:literal)*) => {$(
                if let (Some(sums), Some(row)) = (sums.get_mut($row), rows.get($row)) {
                    add_multiple::<FUSED, W>(sums, row[k], factors);
                }
            )*};
        }
        for_rows!(0 1 2 3 4 5);
    }
    for (row, sums) in sums.iter().enumerate() {
        out[row * stride..][..W].copy_from_slice(sums);
    }
}

#[inline(always)]
fn panel<const FUSED: bool, const W: usize>(a: &[f32], b: Columns, out: &mut [f32], stride: usize) {
    let (height, mut top) = (a.len() / padded(b.height), 0);
    while top < height {
        let (a, out) = (&a[top * padded(b.height)..], &mut out[top * stride..]);
        // Tiles of fewer than four rows wait for their own sums, so seven and eight are cut evenly.
        let rows = if matches!(height - top, 7 | 8) { 4 } else { 6.min(height - top) };
        match rows {
            1 => tile::<FUSED, 1, W>(a, b, out, stride),
            2 => tile::<FUSED, 2, W>(a, b, out, stride),
            3 => tile::<FUSED, 3, W>(a, b, out, stride),
            4 => tile::<FUSED, 4, W>(a, b, out, stride),
            5 => tile::<FUSED, 5, W>(a, b, out, stride),
            _ => tile::<FUSED, 6, W>(a, b, out, stride),
        }
        top += rows;
    }
}

/// `out += a * b`.
#[multiversion(targets("x86_64+avx2+fma"))]
pub fn add_product(a: &[f32], b: &Matrix, out: &mut [f32]) {
    const FUSED: bool = target_cfg_f!(any(target_feature = "fma", target_arch = "aarch64"));
    if a.is_empty() {
        return;
    }
    let (height, stride) = (a.len() / padded(b.height()), b.stride());
    let (mut packed, mut left) = (Matrix::default(), 0);
    while left < stride {
        let mut columns = Columns { numbers: &b.flat()[left..], stride, height: b.height() };
        let out = &mut out[left..];
        left += match (height, stride - left) {
            (1, 64..) => {
                tile::<FUSED, 1, 64>(a, columns, out, stride);
                64
            }
            (2, 32..) => {
                tile::<FUSED, 2, 32>(a, columns, out, stride);
                32
            }
            (_, 16..) => {
                if height >= ROWS_WORTH_PACKING {
                    if packed.height() == 0 {
                        packed = Matrix::zeros(b.height(), 16);
                    }
                    for (copy, row) in
                        packed.flat_mut().as_chunks_mut().0.iter_mut().zip(columns.numbers.chunks(stride))
                    {
                        *copy = *first::<16>(row);
                    }
                    columns = Columns { numbers: packed.flat(), stride: 16, ..columns };
                }
                panel::<FUSED, 16>(a, columns, out, stride);
                16
            }
            _ => {
                panel::<FUSED, LANES>(a, columns, out, stride);
                LANES
            }
        };
    }
}

/// `out += factor * numbers`.
#[multiversion(targets("x86_64+avx2+fma"))]
pub fn add_scaled(out: &mut [f32], factor: f32, numbers: &[f32]) {
    out.iter_mut().zip(numbers).for_each(|(sum, x)| *sum += factor * x);
}

/// Calls `$step::<FUSED, W>(left, ..)` on runs of `W` columns that together cover `$stride`.
macro_rules! in_runs {
    ($stride:expr, $step:ident($($argument:expr),*)) => {
        for left in (0..$stride).step_by(32) {
            match $stride - left {
                8 => $step::<FUSED, 8>(left, $($argument),*),
                16 => $step::<FUSED, 16>(left, $($argument),*),
                24 => $step::<FUSED, 24>(left, $($argument),*),
                _ => $step::<FUSED, 32>(left, $($argument),*),
            }
        }
    };
}

/// A dense layer, as [`row_through_layer`] needs it.
#[derive(Clone, Copy)]
pub struct Layer<'a> {
    pub matrix: &'a Matrix,
    pub bias: &'a [f32],
    pub activation: Activation,
}

#[inline(always)]
fn forward_run<const FUSED: bool, const W: usize>(left: usize, input: &[f32], layer: Layer, out: &mut [f32]) {
    let stride = layer.matrix.stride();
    // Rows take turns among three sums, so that none waits for the last.
    let mut sums = [*first::<W>(&layer.bias[left..]), [0.0; W], [0.0; W]];
    let (triples, rest) = input.as_chunks::<3>();
    let mut rows = layer.matrix.flat();
    for triple in triples {
        let three = rows.split_off(..3 * stride).expect("a row for each input");
        add_multiple::<FUSED, W>(&mut sums[0], triple[0], first(&three[left..]));
        add_multiple::<FUSED, W>(&mut sums[1], triple[1], first(&three[stride + left..]));
        add_multiple::<FUSED, W>(&mut sums[2], triple[2], first(&three[2 * stride + left..]));
    }
    for (row, &x) in rest.iter().enumerate() {
        add_multiple::<FUSED, W>(&mut sums[0], x, first(&rows[row * stride + left..]));
    }
    let out = &mut out[left..][..W];
    for column in 0..W {
        out[column] = sums[0][column] + (sums[1][column] + sums[2][column]);
    }
    layer.activation.apply_inline(out);
}

/// The outputs of a layer for one unpadded row, sooner than [`add_product`] on a narrow matrix.
#[multiversion(targets("x86_64+avx2+fma"))]
pub fn row_through_layer(input: &[f32], layer: Layer<'_>, out: &mut [f32]) {
    const FUSED: bool = target_cfg_f!(any(target_feature = "fma", target_arch = "aarch64"));
    in_runs!(layer.matrix.stride(), forward_run(input, layer, out));
}

#[inline(always)]
fn outer_run<const FUSED: bool, const W: usize>(left: usize, column: &[f32], row: &[f32], by: f32, out: &mut Matrix) {
    let (stride, numbers) = (out.stride(), &mut out.flat_mut()[left..]);
    let row = first::<W>(&row[left..]).map(|x| by * x);
    for (index, &x) in column.iter().enumerate() {
        let line = &mut numbers[index * stride..][..W];
        let mut sums = *first(line);
        add_multiple::<FUSED, W>(&mut sums, x, &row);
        line.copy_from_slice(&sums);
    }
}

/// `out += factor * column * row`, for an unpadded column.
#[multiversion(targets("x86_64+avx2+fma"))]
pub fn add_outer_product(column: &[f32], row: &[f32], factor: f32, out: &mut Matrix) {
    const FUSED: bool = target_cfg_f!(any(target_feature = "fma", target_arch = "aarch64"));
    in_runs!(out.stride(), outer_run(column, row, factor, out));
}

/// Adds to each of `out` the dot product of `row` and one row of `b`.
#[multiversion(targets("x86_64+avx2+fma"))]
pub fn add_dots(row: &[f32], b: &Matrix, out: &mut [f32]) {
    const FUSED: bool = target_cfg_f!(any(target_feature = "fma", target_arch = "aarch64"));
    for (sum, line) in out.iter_mut().zip(b.flat().chunks_exact(b.stride())) {
        let mut sums = [0.0; LANES];
        for (x, y) in row.as_chunks::<LANES>().0.iter().zip(line.as_chunks::<LANES>().0) {
            sums = from_fn(|lane| multiply_add::<FUSED>(x[lane], y[lane], sums[lane]));
        }
        // Hidden from the optimiser, which would else narrow the loop above to suit the additions below.
        let sums = std::hint::black_box(sums);
        let halves: [f32; 4] = from_fn(|lane| sums[lane] + sums[lane + 4]);
        *sum += (halves[0] + halves[2]) + (halves[1] + halves[3]);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Small whole numbers, whose products are exact in any order.
    fn whole_numbers(height: usize, width: usize) -> Matrix {
        let row = |row| (0..width).map(|column| ((row * 7 + column * column) % 11) as f32 - 5.0).collect::<Vec<_>>();
        Matrix::from_rows(width, (0..height).map(row))
    }

    #[test]
    fn every_kernel_agrees_with_the_definition() {
        for height in (1..15).chain([31]) {
            for (depth, width) in [(1, 1), (5, 11), (16, 24), (13, 55), (9, 97)] {
                let (a, b) = (whole_numbers(height, depth), whole_numbers(depth, width));
                let entry = |row: &[f32], column: usize| row.iter().zip(b.rows()).map(|(x, y)| x * y[column]).sum();
                let line = |row| (0..width).map(|column| entry(row, column)).collect::<Vec<f32>>();
                let expected = Matrix::from_rows(width, a.rows().map(line));
                let mut found: [Matrix; 4] = from_fn(|_| expected.zeros_like());
                add_product(a.flat(), &b, found[0].flat_mut());
                for row in 0..height {
                    let layer = Layer { matrix: &b, bias: &[4096.0; 104], activation: Activation::Relu };
                    row_through_layer(a.row(row), layer, found[1].block_mut(row..row + 1));
                    found[1].block_mut(row..row + 1).iter_mut().for_each(|x| *x -= 4096.0);
                    add_dots(a.block(row..row + 1), &b.transposed(), found[2].row_mut(row));
                }
                for k in 0..depth {
                    add_outer_product(a.transposed().row(k), b.block(k..k + 1), 1.0, &mut found[3]);
                }
                assert!(found.iter().all(|found| found.flat() == expected.flat()), "{height} {depth} {width}");
            }
        }
    }
}

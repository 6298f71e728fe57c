package kernelc

import (
	"math/rand/v2"
	"slices"

	"github.com/isomath/isomath/internal/catalogue"
	"github.com/isomath/isomath/internal/kernelc/flat"
	"github.com/isomath/isomath/internal/kernelc/ir"
	"github.com/isomath/isomath/internal/sample"
)

// This file tunes the generated code to a function's typical arguments.

// typicalRows returns the same few rows of f's usual arguments every time.
func typicalRows(f catalogue.Function, p ir.Precision) (rows [][]float64) {
	const count = 128
	inputs := make([]float64, count*f.InputParts())
	if p == ir.F32 && f.SingleHi != 0 {
		f.Typical = slices.Clone(f.Typical)
		f.Typical[0].Hi = f.SingleHi
	}
	sample.Fill(inputs, f, sample.Typical, rand.New(rand.NewPCG(0, 0)))
	var values []float64
	for _, param := range f.Params {
		values = append(values, param.Typical)
	}
	for row := range slices.Chunk(inputs, f.InputParts()) {
		rows = append(rows, slices.Concat(row, sample.ParamWords[float64](f, values)))
	}
	return rows
}

// fewBytes returns the size of a float64 slice up to which vectors save less than it takes to reach them.
func fewBytes(e ir.Entry, typical [][]float64) int {
	// Times are in the operations of a scalar call, about 0.13 ns each.
	const call, firstColumn, nextColumn, worthPadding, lanes, vectorBytes = 7, 150, 60, 280, 4, 32
	scalar, operations := flat.Scalar().Entry(e), 0
	for _, row := range typical {
		flat.Lane{Visit: func(*flat.Value, [3]float64, float64) { operations++ }}.Run(scalar, row)
	}
	each, reach := call+operations/len(typical), firstColumn+nextColumn*(e.Inputs+len(scalar.Results)-2)
	bytes := (1+reach/((lanes-1)*each))*vectorBytes - 4
	if each > worthPadding {
		bytes = vectorBytes / 2
	}
	if scalar.Complex {
		bytes *= 2
	}
	return bytes
}

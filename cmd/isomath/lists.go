package main

import (
	"context"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/isomath/isomath/internal/catalogue"
	"github.com/isomath/isomath/internal/dispatch"
	"github.com/isomath/isomath/opencl"
	"github.com/isomath/isomath/specfn/pdf"
)

// A list is a shape of package pdf that takes any number of arguments. Each of its rows is stored after its length.
type list struct {
	name, goName, summary, usage string
	// A row has least numbers, and any multiple of step more.
	least, step int
	// ranged says that the second and third number are a range, which a value takes as constants.
	ranged bool
	scalar func(a []float64) float64
	// value is the shape over the columns a, of which the first is x.
	value func(x pdf.Observable, a []pdf.Value) pdf.Value
}

var lists = []*list{
	{"pdf.addpdf", "", "sum of coefficients times values", "c1,p1,c2,p2,…", 2, 2, false,
		func(a []float64) (sum float64) {
			for term := range slices.Chunk(a, 2) {
				sum += float64(term[0] * term[1])
			}
			return sum
		},
		func(_ pdf.Observable, a []pdf.Value) pdf.Value {
			sum := pdf.Const(0)
			for term := range slices.Chunk(a, 2) {
				sum = sum.Plus(term[0].Times(term[1]))
			}
			return sum
		}},
	{"pdf.bernstein", "Bernstein", "Bernstein polynomial", "x,lo,hi,c0,c1,…", 4, 1, true,
		func(a []float64) float64 { return pdf.Bernstein(a[0], a[1], a[2], a[3:]...) },
		func(x pdf.Observable, a []pdf.Value) pdf.Value { return x.Bernstein(a[3:]...).Shape() }},
	{"pdf.chebychev", "Chebychev", "1 + a Chebyshev series", "x,lo,hi,c1,c2,…", 3, 1, true,
		func(a []float64) float64 { return pdf.Chebychev(a[0], a[1], a[2], a[3:]...) },
		func(x pdf.Observable, a []pdf.Value) pdf.Value { return x.Chebychev(a[3:]...).Shape() }},
	{"pdf.exppoly", "ExpPoly", "exp of a polynomial", "x,c0,c1,…", 2, 1, false,
		func(a []float64) float64 { return pdf.ExpPoly(a[0], a[1:]...) },
		func(x pdf.Observable, a []pdf.Value) pdf.Value { return x.ExpPoly(a[1:]...).Shape() }},
	{"pdf.polynomial", "Polynomial", "polynomial", "x,c0,c1,…", 2, 1, false,
		func(a []float64) float64 { return pdf.Polynomial(a[0], a[1:]...) },
		func(x pdf.Observable, a []pdf.Value) pdf.Value { return x.Polynomial(a[1:]...).Shape() }},
	{"pdf.power", "Power", "sum of powers", "x,c1,e1,c2,e2,…", 3, 2, false,
		func(a []float64) float64 { return pdf.Power(a[0], a[1:]...) },
		func(x pdf.Observable, a []pdf.Value) pdf.Value { return x.Power(a[1:]...).Shape() }},
	{"pdf.prodpdf", "", "product of values", "p1,p2,…", 1, 1, false,
		func(a []float64) float64 {
			product := a[0]
			for _, p := range a[1:] {
				product *= p
			}
			return product
		},
		func(_ pdf.Observable, a []pdf.Value) pdf.Value {
			product := a[0]
			for _, p := range a[1:] {
				product = product.Times(p)
			}
			return product
		}},
}

// findLayout returns the layout of a list or of a function of the catalogue.
func findLayout(name string) (*layout, error) {
	for _, s := range lists {
		if strings.EqualFold(s.name, name) {
			return &layout{Function: catalogue.Function{Name: s.name, DoubleOnly: true}, list: s}, nil
		}
	}
	f, err := catalogue.Find(name)
	return layoutOf(f), err
}

// appendListRow is [appendRow] for a list.
func appendListRow[T float32 | float64](x []T, s *list, line string) ([]T, error) {
	longer, err := appendNumbers(append(x, 0), line)
	n := len(longer) - len(x) - 1
	if err != nil || n == 0 {
		return x, err
	}
	if n < s.least || (n-s.least)%s.step != 0 {
		return x, fmt.Errorf("%s takes %s, not %d numbers", s.name, s.usage, n)
	}
	longer[len(x)] = T(n)
	return longer, nil
}

// listRows splits what appendListRow has stored.
func listRows[T float32 | float64](stored []T) (rows [][]T) {
	for len(stored) > 0 {
		end := 1 + int(stored[0])
		rows, stored = append(rows, stored[1:end]), stored[end:]
	}
	return rows
}

// listBatch returns a list on a device if there is one, and otherwise in its scalar or its slice form. T is float64.
func listBatch[T float32 | float64](s *list, dev *opencl.Device, scalar bool) func(dst, rows []T) error {
	return func(results, stored []T) error {
		dst, rows := dispatch.Cast[float64](results), listRows(dispatch.Cast[float64](stored))
		for len(rows) > 0 {
			// Rows of one length and one range are evaluated together.
			n, first := 1, rows[0]
			for n < len(rows) && len(rows[n]) == len(first) && (!s.ranged || slices.Equal(rows[n][1:3], first[1:3])) {
				n++
			}
			const worthColumns = 256
			if dev == nil && (scalar || n < worthColumns) {
				for i, row := range rows[:n] {
					dst[i] = s.scalar(row)
				}
			} else if err := s.evalColumns(dev, dst[:n], rows[:n]); err != nil {
				return err
			}
			dst, rows = dst[n:], rows[n:]
		}
		return nil
	}
}

func (s *list) evalColumns(dev *opencl.Device, dst []float64, rows [][]float64) error {
	x, events := pdf.Observable{Name: "0"}, pdf.Events{}
	if s.ranged {
		x.Lo, x.Hi = rows[0][1], rows[0][2]
	}
	var args []pdf.Value
	for i := range rows[0] {
		name, column := strconv.Itoa(i), make([]float64, len(rows))
		for k, row := range rows {
			column[k] = row[i]
		}
		args, events[name] = append(args, pdf.Column(name)), column
	}
	if dev != nil {
		return opencl.EvalValue(context.Background(), dev, s.value(x, args), dst, nil, events)
	}
	return s.value(x, args).Eval(dst, nil, events)
}

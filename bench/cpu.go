package main

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"path/filepath"
	"runtime"
	"slices"
	"unsafe"

	"github.com/isomath/isomath/internal/catalogue"
	"github.com/isomath/isomath/internal/dispatch"
	"github.com/isomath/isomath/internal/reference"
	"github.com/isomath/isomath/internal/registry"
	"github.com/isomath/isomath/internal/sample"
	"gonum.org/v1/gonum/mathext"
	"gonum.org/v1/gonum/stat/distuv"
)

// goPeers are the functions that Go's math or gonum has.
var goPeers = map[string]func(float64) float64{
	"erf": math.Erf, "erfc": math.Erfc, "erfinv": math.Erfinv, "erfcinv": math.Erfcinv,
	"normcdf": distuv.UnitNormal.CDF, "normcdfinv": mathext.NormalQuantile,
	"tgamma": math.Gamma, "digamma": mathext.Digamma,
	"lgamma": func(x float64) float64 { y, _ := math.Lgamma(x); return y },
	"j0":     math.J0, "j1": math.J1, "y0": math.Y0, "y1": math.Y1,
	"exp": math.Exp, "log": math.Log, "sin": math.Sin, "cos": math.Cos,
}

// groupB lists the functions that vendors have tuned vector code for. Their
// rival is MKL in its high-accuracy mode, the fastest that is also below 1 ULP.
var groupB = []string{"erf", "erfc", "erfinv", "erfcinv", "normcdf", "normcdfinv"}

type cpuBench struct {
	config
	native []*nativePeer
	python *python
	groups groups
}

func benchCPU(c config) (err error) {
	runtime.GOMAXPROCS(1)
	b := &cpuBench{config: c}
	if b.native, err = nativePeers(c.peers); err != nil {
		return err
	}
	if c.peers != "" {
		if b.python, err = startPython(filepath.Join(c.peers, "bin", "python3")); err != nil {
			return err
		}
		defer func() { err = errors.Join(err, b.python.close()) }()
	}
	for _, d := range c.distributions {
		b.groups = groups{}
		printHeader(fmt.Sprintf("One core, %s arguments, ns an element:", d),
			"function", "type", "slice", "peer", "ratio", "scalar", "math or gonum", "ratio", "portable Go")
		for _, f := range c.within(d) {
			if f.Complex {
				err = errors.Join(cpuRow[float64, complex128](b, f, d), cpuRow[float32, complex64](b, f, d))
			} else {
				err = errors.Join(cpuRow[float64, float64](b, f, d), cpuRow[float32, float32](b, f, d))
			}
			if err != nil {
				return err
			}
		}
		b.groups.report()
	}
	return nil
}

func cpuRow[T float32 | float64, E dispatch.Number](b *cpuBench, f catalogue.Function, d sample.Distribution) error {
	x := arguments[T](f, d, elements)
	y, forms, params := make([]T, len(x)), registry.Of[E](f), parameters(f)
	ours := func(loop dispatch.Loop[E]) *contestant {
		return &contestant{run: func() { bound[T](f, loop)(dispatch.Cast[E](y), dispatch.Cast[E](x)) }}
	}
	slice, scalar, portable := ours(forms.Slice), ours(forms.Scalar), ours(forms.Portable)

	var peers []*contestant
	var inGo *contestant
	// gonum's Digamma takes time in proportion to a negative argument, and would not finish.
	if g := goPeers[f.Name]; g != nil && (f.Name != "digamma" || d != sample.LogUniform) {
		inGo = &contestant{name: "Go", run: func() {
			for i, v := range x {
				y[i] = T(g(float64(v)))
			}
		}}
		peers = append(peers, inGo)
	}
	for _, p := range b.native {
		if p.is(f.Name, 8*int(unsafe.Sizeof(x[0]))) {
			peers = append(peers, &contestant{name: p.name(), run: func() { p.run(elements, unsafe.Pointer(&x[0]), unsafe.Pointer(&y[0]), &params[0]) }})
		}
	}
	race(append([]*contestant{slice, scalar, portable}, peers...)...)
	if b.python != nil {
		if scipy, err := timeInPython(b.python, "cpu", f, x, 1); err != nil {
			return err
		} else if scipy != nil {
			peers = append(peers, scipy)
		}
	}

	ns := func(c *contestant) string { return fmt.Sprintf("%.3g", c.nanoseconds(elements)) }
	row := []string{f.Name, reference.TypeName[T](), ns(slice), "", "", ns(scalar), "", "", ns(portable)}
	slices.SortFunc(peers, func(p, q *contestant) int { return cmp.Compare(p.seconds, q.seconds) })
	group := "Slices, group A"
	if slices.Contains(groupB, f.Name) || f.Package == "elem" {
		group = "Slices, group B"
		if i := slices.IndexFunc(peers, func(p *contestant) bool { return p.name == "MKL HA" }); i > 0 {
			peers[0], peers[i] = peers[i], peers[0]
		}
	}
	for i, p := range peers {
		if i == 0 {
			row[3], row[4] = p.name+" "+ns(p), b.groups.add(group, f, p.seconds, slice.seconds)
		} else if b.all {
			row[3] += ", " + p.name + " " + ns(p)
		}
	}
	if inGo != nil {
		row[6], row[7] = ns(inGo), b.groups.add("Scalar calls", f, inGo.seconds, scalar.seconds)
	}
	printRow(row...)
	return nil
}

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
	"github.com/isomath/isomath/internal/reference"
	"github.com/isomath/isomath/internal/registry"
	"github.com/isomath/isomath/internal/sample"
)

// goPeers are the functions that Go's math or gonum has.
var goPeers = map[string]func(float64) float64{
	"j0": math.J0, "y0": math.Y0,
	"lgamma": func(x float64) float64 { y, _ := math.Lgamma(x); return y },
}

type cpuBench struct {
	config
	native        []*nativePeer
	python        *python
	slice, scalar ratios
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
		b.slice, b.scalar = nil, nil
		printHeader(fmt.Sprintf("One core, %s arguments, ns an element:", d),
			"function", "type", "slice", "fastest peer", "ratio", "scalar", "Go's math", "ratio", "portable Go")
		for _, f := range c.within(d) {
			if err := errors.Join(cpuRow[float64](b, f, d), cpuRow[float32](b, f, d)); err != nil {
				return err
			}
		}
		fmt.Println()
		b.slice.report("Slices")
		b.scalar.report("Scalar calls")
	}
	return nil
}

func cpuRow[T float32 | float64](b *cpuBench, f catalogue.Function, d sample.Distribution) error {
	x := arguments[T](f, d, elements)
	y, forms := make([]T, len(x)), registry.BatchesOf[T](f)
	ours := func(batch registry.Batch[T]) *contestant { return &contestant{run: func() { batch(y, x) }} }
	slice, scalar, portable := ours(forms.Slice), ours(forms.Scalar), ours(forms.Portable)

	var peers []*contestant
	var inGo *contestant
	if g := goPeers[f.Name]; g != nil {
		inGo = &contestant{name: "Go", run: func() {
			for i, v := range x {
				y[i] = T(g(float64(v)))
			}
		}}
		peers = append(peers, inGo)
	}
	for _, p := range b.native {
		if p.is(f.Name, 8*int(unsafe.Sizeof(x[0]))) {
			peers = append(peers, &contestant{name: p.name(), run: func() { p.run(elements, unsafe.Pointer(&x[0]), unsafe.Pointer(&y[0])) }})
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
	for i, p := range peers {
		if i == 0 {
			row[3], row[4] = p.name+" "+ns(p), b.slice.add(p.seconds, slice.seconds)
		} else if b.all {
			row[3] += ", " + p.name + " " + ns(p)
		}
	}
	if inGo != nil {
		row[6], row[7] = ns(inGo), b.scalar.add(inGo.seconds, scalar.seconds)
	}
	printRow(row...)
	return nil
}

package main

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/isomath/isomath/internal/catalogue"
	"github.com/isomath/isomath/internal/dispatch"
	"github.com/isomath/isomath/internal/kernel"
	"github.com/isomath/isomath/internal/reference"
	"github.com/isomath/isomath/internal/sample"
	"github.com/isomath/isomath/opencl"
)

// A resident array is distinctFloats of arguments over and over: 2²⁷ real elements, or 2²⁶ complex ones.
const distinctFloats, repeats = 1 << 21, 64

type gpuBench struct {
	dev    *opencl.Device
	python *python
	groups groups
}

// withGPU runs f with a device and the Python peers.
func withGPU(c config, f func(*gpuBench) error) (err error) {
	b := new(gpuBench)
	if b.dev, err = opencl.Open(opencl.Matching(c.device)); err != nil {
		return err
	}
	defer func() { err = errors.Join(err, b.dev.Close()) }()
	if b.python, err = startPython("python3"); err != nil {
		return err
	}
	return errors.Join(f(b), b.python.close())
}

// time returns the seconds that one call of run takes, with the work that it starts on the device.
func (b *gpuBench) time(passes int, run func() error) (seconds float64, err error) {
	if err := run(); err != nil {
		return 0, err
	}
	c := &contestant{run: func() {
		for range passes {
			err = errors.Join(err, run())
		}
		err = errors.Join(err, b.dev.Wait())
	}}
	race(c)
	return c.seconds / float64(passes), err
}

func benchGPU(c config) error {
	return withGPU(c, func(b *gpuBench) (err error) {
		for _, d := range c.distributions {
			b.groups = groups{}
			printHeader(fmt.Sprintf("%s, resident data, %s arguments, G elements/s:", b.dev.Info().Name, d),
				"function", "type", "isomath", "peer", "ratio", "in a kernel of your own")
			for _, f := range c.within(d) {
				if f.Complex {
					err = errors.Join(gpuRow[float64, complex128](b, f, d), gpuRow[float32, complex64](b, f, d))
				} else {
					err = errors.Join(gpuRow[float64, float64](b, f, d), gpuRow[float32, float32](b, f, d))
				}
				if err != nil {
					return err
				}
			}
			b.groups.report()
		}
		return nil
	})
}

// withBuffers runs f with a buffer for results, and one that holds x.
func withBuffers[E opencl.Element](dev *opencl.Device, x []E, f func(dst, src *opencl.Buffer[E]) error) error {
	src, err := opencl.Upload(context.Background(), dev, x)
	if err != nil {
		return err
	}
	dst, err := opencl.NewBuffer[E](dev, len(x))
	if err == nil {
		err = errors.Join(f(dst, src), dst.Close())
	}
	return errors.Join(err, src.Close())
}

func gpuRow[T float32 | float64, E dispatch.Number](b *gpuBench, f catalogue.Function, d sample.Distribution) error {
	x, params := arguments[T](f, d, distinctFloats/f.Parts()), parameters(f)
	n := len(x) / f.Parts() * repeats
	fn, err := opencl.Lookup(f.Name, params[:len(f.Params)]...)
	if err != nil {
		return err
	}
	var ours, own float64
	if err := withBuffers(b.dev, slices.Repeat(dispatch.Cast[E](x), repeats), func(dst, src *opencl.Buffer[E]) error {
		if ours, err = b.time(10, func() error { return opencl.Apply(fn, dst, src) }); err != nil || d != sample.Typical {
			return err
		}
		k, err := opencl.NewKernel(b.dev, userKernel[T](f), "mine")
		if err != nil {
			return err
		}
		own, err = b.time(10, func() error { return k.Run(n, dst, src, opencl.Value(uint64(n))) })
		return errors.Join(err, k.Close())
	}); err != nil {
		return err
	}
	peer, err := timeInPython(b.python, "gpu", f, x, repeats)
	if err != nil {
		return err
	}

	row := []string{f.Name, reference.TypeName[T](), rate(n, ours), "", "", ""}
	if peer != nil {
		heading := fmt.Sprint("Against ", peer.name, ", ", reference.TypeName[T]())
		row[3], row[4] = peer.name+" "+rate(n, peer.seconds), b.groups.add(heading, f, peer.seconds, ours)
	}
	if own != 0 {
		row[5] = b.groups.add("A kernel of your own against ours", f, ours, own)
	}
	printRow(row...)
	return nil
}

// rate returns G elements a second.
func rate(n int, seconds float64) string { return fmt.Sprintf("%.3g", float64(n)/seconds/1e9) }

// userKernel returns the plainest kernel that a user would write for f.
func userKernel[T kernel.Float](f catalogue.Function) string {
	element, name, params := "double", "iso_"+f.Name, ""
	if kernel.Single[T]() {
		element, name = "float", name+"f"
	}
	if f.Complex {
		element += "2"
	}
	for _, p := range f.Params {
		params += fmt.Sprint(", ", p.Typical)
	}
	return strings.NewReplacer("FILE", f.Name, "ELEMENT", element, "NAME", name, "PARAMS", params).Replace(`#include "FILE.cl"
__kernel void mine(__global ELEMENT *y, __global const ELEMENT *x, ulong n) {
    ISO_STAGE(NAME);
    ISO_FOR(i, n) y[i] = NAME(x[i]PARAMS);
}`)
}

package main

import (
	"context"
	"errors"
	"fmt"
	"math/bits"
	"slices"
	"strings"

	"github.com/isomath/isomath/internal/catalogue"
	"github.com/isomath/isomath/internal/dispatch"
	"github.com/isomath/isomath/internal/formula"
	"github.com/isomath/isomath/internal/kernel"
	"github.com/isomath/isomath/internal/ondevice"
	"github.com/isomath/isomath/internal/reference"
	"github.com/isomath/isomath/internal/registry"
	"github.com/isomath/isomath/internal/sample"
	"github.com/isomath/isomath/internal/timing"
	"github.com/isomath/isomath/opencl"
)

// A resident array is distinctFloats of arguments over and over: 2²⁷ elements, or fewer if each has several floats.
const distinctFloats, repeats = 1 << 21, 64

type gpuBench struct {
	dev    *opencl.Device
	python *python
	groups groups
	own    bool
}

// withGPU runs f with a device and the Python peers.
func withGPU(c config, f func(*gpuBench) error) (err error) {
	b := &gpuBench{own: c.all}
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
				"function", "type", "isomath", "peer", "ratio", "your kernel", "with float4")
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

func gpuRow[T float32 | float64, E dispatch.Number](b *gpuBench, f catalogue.Function, d sample.Distribution) (err error) {
	if !registry.Has[T](f) {
		return nil
	}
	distinct := distinctFloats >> bits.Len(uint(f.Parts()*f.InputParts()-1))
	x, n := timing.Arguments[T](f, d, distinct), distinct*repeats
	var ours float64
	var own []float64
	if f.OneToOne() {
		ours, own, err = timeFunc[T](b, f, slices.Repeat(dispatch.Cast[E](x), repeats), d == sample.Typical && b.own)
	} else {
		ours, err = timeColumns(b, f, slices.Collect(slices.Chunk(x, distinct)))
	}
	if err != nil {
		return err
	}
	peer, err := timeInPython(b.python, "gpu", f, x, repeats)
	if err != nil {
		return err
	}

	row := []string{f.Name, reference.TypeName[T](), rate(n, ours), "", "", "", ""}
	if peer != nil {
		heading := fmt.Sprint("Against ", peer.name, ", ", reference.TypeName[T]())
		row[3], row[4] = peer.name+" "+rate(n, peer.seconds), b.groups.add(heading, f, peer.seconds, ours)
	}
	for i, seconds := range own {
		row[5+i] = b.groups.add(fmt.Sprint("Your kernel against ours, ", []string{reference.TypeName[T](), "float4"}[i]), f, ours, seconds)
	}
	printRow(row...)
	return nil
}

// timeFunc times a function of one input, and if own is set, the kernels that a user would write for it.
func timeFunc[T float32 | float64, E dispatch.Number](b *gpuBench, f catalogue.Function, x []E, own bool) (ours float64, yours []float64, err error) {
	fn, err := opencl.Lookup(f.Name, timing.Parameters(f)...)
	if err != nil {
		return 0, nil, err
	}
	err = withBuffers(b.dev, x, func(dst, src *opencl.Buffer[E]) error {
		if ours, err = b.time(10, func() error { return opencl.Apply(fn, dst, src) }); err != nil || !own {
			return err
		}
		for width := 1; width == 1 || width == 4 && kernel.Single[T]() && !f.Complex; width *= 4 {
			k, err := opencl.NewKernel(b.dev, userKernel[T](f, width), "mine")
			if err != nil {
				return err
			}
			n := len(x) / width
			seconds, err := b.time(10, func() error { return k.Run(n, dst, src, opencl.Value(uint64(n))) })
			if yours, err = append(yours, seconds), errors.Join(err, k.Close()); err != nil {
				return err
			}
		}
		return nil
	})
	return ours, yours, err
}

// timeColumns times a function of several inputs as a formula, and one of two results as a user's kernel.
func timeColumns[T float32 | float64](b *gpuBench, f catalogue.Function, columns [][]T) (seconds float64, err error) {
	ctx, n := context.Background(), len(columns[0])*repeats
	dst, err := opencl.NewBuffer[T](b.dev, n*f.Parts())
	if err != nil {
		return 0, err
	}
	defer func() { err = errors.Join(err, dst.Close()) }()
	var values []opencl.Binding[T]
	var src *opencl.Buffer[T]
	for i, column := range columns {
		if src, err = opencl.Upload(ctx, b.dev, slices.Repeat(column, repeats)); err != nil {
			return 0, err
		}
		defer func(src *opencl.Buffer[T]) { err = errors.Join(err, src.Close()) }(src)
		values = append(values, opencl.Resident(formula.Word(i), src))
	}
	if f.Parts() == 1 {
		return b.time(10, func() error { return opencl.EvalResident(ctx, ondevice.Expr(f.Name, 0), dst, values...) })
	}
	element, name := cNames[T](f)
	width := int(kernel.Pick[T](4, 2))
	k, err := opencl.NewKernel(b.dev, fmt.Sprintf(`#include "%s.cl"
__kernel void mine(__global %s%d *y, __global const %[2]s%[3]d *x, ulong n) {
    ISO_STAGE(%[4]s);
    ISO_FOR(i, n) {
        union { %[2]s%[3]d all; %[2]s each[%[3]d]; } first = {x[i]}, second;
        ISO_UNROLL for (int k = 0; k < %[3]d; k++) { const %[2]s2 v = %[4]s(first.each[k]); first.each[k] = v.x; second.each[k] = v.y; }
        y[i] = first.all;
        y[n + i] = second.all;
    }
}`, f.CName(), element, width, name), "mine")
	if err != nil {
		return 0, err
	}
	seconds, err = b.time(10, func() error { return k.Run(n/width, dst, src, opencl.Value(uint64(n/width))) })
	return seconds, errors.Join(err, k.Close())
}

// cNames returns the float type and the function as OpenCL C spells them.
func cNames[T kernel.Float](f catalogue.Function) (element, name string) {
	if kernel.Single[T]() {
		return "float", "iso_" + f.CName() + "f"
	}
	return "double", "iso_" + f.CName()
}

// rate returns G elements a second.
func rate(n int, seconds float64) string { return fmt.Sprintf("%.3g", float64(n)/seconds/1e9) }

// userKernel returns the plainest kernel that a user would write for f, on single elements or on float4.
func userKernel[T kernel.Float](f catalogue.Function, width int) string {
	element, name := cNames[T](f)
	if f.Complex {
		element += "2"
	}
	var args []string
	for _, a := range f.Arguments() {
		if args = append(args, fmt.Sprint(a.Typical)); a.Input {
			args[len(args)-1] = "%s"
		}
	}
	call := func(x string) string { return fmt.Sprintf(name+"("+strings.Join(args, ", ")+")", x) }
	value := call("v")
	if width == 4 {
		element, value = "float4", fmt.Sprintf("(float4)(%s, %s, %s, %s)", call("v.x"), call("v.y"), call("v.z"), call("v.w"))
	}
	return fmt.Sprintf(`#include "%s.cl"
__kernel void mine(__global %s *y, __global const %[2]s *x, ulong n) {
    ISO_STAGE(%s);
    ISO_FOR(i, n) { const %[2]s v = x[i]; y[i] = %[4]s; }
}`, f.CName(), element, name, value)
}

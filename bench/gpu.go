package main

import (
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/isomath/isomath/internal/catalogue"
	"github.com/isomath/isomath/internal/cl"
	"github.com/isomath/isomath/internal/dispatch"
	"github.com/isomath/isomath/internal/kernel"
	"github.com/isomath/isomath/internal/offload"
	"github.com/isomath/isomath/internal/reference"
	"github.com/isomath/isomath/internal/sample"
	"github.com/isomath/isomath/opencl"
	"github.com/isomath/isomath/opencl/src"
)

// The resident array is distinctFloats of arguments over and over: 2²⁷ real elements, or 2²⁶ complex ones.
const distinctFloats, repeats = 1 << 21, 64

type gpuBench struct {
	runner   *offload.Runner
	dst, src cl.Buffer
	python   *python
	ratios   map[string]*ratios
}

func benchGPU(c config) (err error) {
	infos, err := opencl.Find(opencl.Matching(c.device))
	if err != nil {
		return err
	}
	devices, _ := cl.Devices()
	device := devices[slices.IndexFunc(devices, func(d *cl.Device) bool { return d.Name == infos[0].Name })]
	b := new(gpuBench)
	if b.runner, err = offload.Open(device, src.Files); err != nil {
		return err
	}
	defer func() { err = errors.Join(err, b.runner.Close()) }()
	for _, buffer := range []*cl.Buffer{&b.dst, &b.src} {
		if *buffer, err = b.runner.Alloc(8 * distinctFloats * repeats); err != nil {
			return err
		}
		defer func() { err = errors.Join(err, b.runner.Free(*buffer)) }()
	}
	if b.python, err = startPython("python3"); err != nil {
		return err
	}
	defer func() { err = errors.Join(err, b.python.close()) }()

	for _, d := range c.distributions {
		b.ratios = map[string]*ratios{}
		printHeader(fmt.Sprintf("%s, resident data, %s arguments, G elements/s:", device.Name, d), "function", "type", "isomath", "peer", "ratio")
		for _, f := range c.within(d) {
			if err := errors.Join(gpuRow[float64](b, f, d), gpuRow[float32](b, f, d)); err != nil {
				return err
			}
		}
		fmt.Println()
		for _, heading := range slices.Sorted(maps.Keys(b.ratios)) {
			b.ratios[heading].report(heading)
		}
	}
	return nil
}

func gpuRow[T float32 | float64](b *gpuBench, f catalogue.Function, d sample.Distribution) error {
	const passes = 10
	x := arguments[T](f, d, distinctFloats/f.Parts())
	data := slices.Repeat(dispatch.Cast[byte](x), repeats)
	err := b.runner.Write(b.src, data)
	ours := &contestant{run: func() {
		for range passes {
			err = errors.Join(err, b.runner.Map(offload.Func{Name: f.Name, Single: kernel.Single[T](), Complex: f.Complex, Params: len(f.Params)}, parameters(f), b.dst, b.src, len(data)))
		}
		err = errors.Join(err, b.runner.Finish())
	}}
	if ours.run(); err != nil {
		return err
	}
	race(ours)
	ours.seconds /= passes
	peer, peerErr := timeInPython(b.python, "gpu", f, x, repeats)
	if err = errors.Join(err, peerErr); err != nil {
		return err
	}

	rate := func(c *contestant) string { return fmt.Sprintf("%.1f", 1/c.nanoseconds(len(x)/f.Parts()*repeats)) }
	row := []string{f.Name, reference.TypeName[T](), rate(ours), "", ""}
	if peer != nil {
		heading := fmt.Sprint("Against ", peer.name, ", ", reference.TypeName[T]())
		if b.ratios[heading] == nil {
			b.ratios[heading] = new(ratios)
		}
		row[3], row[4] = peer.name+" "+rate(peer), b.ratios[heading].add(peer.seconds, ours.seconds)
	}
	printRow(row...)
	return nil
}

// Package conformance checks isomath's promises on the machine it runs on.
//
// For each function, type and back end it measures the error against reference
// values that Arb certified, and compares the bits with those of the portable
// Go code, on the reference points and on random arguments.
package conformance

import (
	"cmp"
	"context"
	"embed"
	"errors"
	"fmt"
	"runtime"
	"slices"
	"time"

	"github.com/isomath/isomath/internal/catalogue"
	"github.com/isomath/isomath/internal/dispatch"
	"github.com/isomath/isomath/internal/kernel"
	"github.com/isomath/isomath/internal/reference"
	"github.com/isomath/isomath/internal/registry"
	"github.com/isomath/isomath/opencl"
)

//go:embed data/*.bin
var data embed.FS

// DefaultSamples is the number of random arguments that [Options] means by zero.
const DefaultSamples = 200_000

// Options choose what [Run] checks. The zero value checks every function on the CPU.
type Options struct {
	// Functions are command-line names, such as "j0". None means all.
	Functions []string
	// Devices are checked as well as the CPU, in the precisions that they support.
	Devices []*opencl.Device
	// Samples is the number of random arguments on which bits are compared, for each function and type.
	Samples int
	// Seed picks those arguments.
	Seed uint64
	// Exhaustive also sweeps every float32 through each one-argument real function. That takes a minute or so of one core for each.
	Exhaustive bool
	// Progress, if not nil, is called after each function and type.
	Progress func(done, total int)
}

// Run checks the promises. A broken promise or a failing device is in the
// report; the error is for options that make no sense and for cancellation.
func Run(ctx context.Context, o Options) (*Report, error) {
	functions, err := catalogue.Select(o.Functions)
	if err != nil {
		return nil, err
	}
	if o.Samples < 0 {
		return nil, fmt.Errorf("the number of samples is negative: %d", o.Samples)
	}
	if slices.Contains(o.Devices, nil) {
		return nil, errors.New("a device is nil")
	}
	o.Samples = cmp.Or(o.Samples, DefaultSamples)
	report := &Report{
		Version: ReportVersion, Time: time.Now().UTC().Truncate(time.Second), Seed: o.Seed, Samples: o.Samples, Pass: true,
		Host:    Host{Go: runtime.Version(), OS: runtime.GOOS, Arch: runtime.GOARCH, Assembly: assemblyName()},
		Devices: []Device{},
	}
	for i, dev := range o.Devices {
		report.Devices = append(report.Devices, Device{deviceBackend(i), dev.Info()})
	}
	checks := []func(context.Context, catalogue.Function, Options) ([]Result, error){checkAll[float64], checkAll[float32]}
	for i, f := range functions {
		for j, check := range checks {
			results, err := check(ctx, f, o)
			if err != nil {
				return nil, err
			}
			for _, r := range results {
				report.Results, report.Pass = append(report.Results, r), report.Pass && r.Pass
			}
			if o.Progress != nil {
				o.Progress(i*len(checks)+j+1, len(functions)*len(checks))
			}
		}
		if o.Exhaustive && f.Args() == 1 && f.Parts() == 1 && !f.DoubleOnly {
			s, err := sweep(ctx, f, registry.BatchesOf[float32](f).Slice, registry.BatchesOf[float64](f).Slice, 0, 1<<32)
			if err != nil {
				return nil, err
			}
			report.Sweeps, report.Pass = append(report.Sweeps, s), report.Pass && s.Pass
		}
	}
	return report, nil
}

func assemblyName() string {
	if dispatch.Current != dispatch.PortableGo {
		return dispatch.Current.String()
	}
	return ""
}

func checkAll[T float32 | float64](ctx context.Context, f catalogue.Function, o Options) ([]Result, error) {
	if !registry.Has[T](f) {
		return nil, nil
	}
	points, err := pointsOf[T](f)
	if err != nil {
		return nil, err
	}
	return check(ctx, f, points, backendsOf[T](f, o.Devices), o)
}

func pointsOf[T kernel.Float](f catalogue.Function) ([]reference.Point[T], error) {
	file, err := data.ReadFile("data/" + reference.FileName[T](f))
	if err != nil {
		return nil, fmt.Errorf("no reference data for %s: %w", f.Name, err)
	}
	return reference.Decode[T](f, file)
}

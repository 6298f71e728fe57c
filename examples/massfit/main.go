// Command massfit fits the Z peak in a generated sample of dimuon masses, and plots the result.
//
//	go run ./examples/massfit -out fit.png [-events N] [-seed N] [-device TEXT]
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"io"
	"log"
	"os"

	"github.com/isomath/isomath/opencl"
	"github.com/isomath/isomath/specfn/pdf"
)

// The Z's natural width is known, and is held fixed.
const width = 2.4952

var mass = pdf.Observable{Name: "mass", Lo: 60, Hi: 120}

// The model's parameters, by their index.
const (
	mean = iota
	sigma
	slope
	signalYield
	backgroundYield
)

var (
	signal     = mass.Voigtian(pdf.Param(mean), pdf.Const(width), pdf.Param(sigma))
	background = mass.Exponential(pdf.Param(slope))
	model      = pdf.Sum(signal.Extended(pdf.Param(signalYield)), background.Extended(pdf.Param(backgroundYield)))
)

var names = []string{"mean (GeV)", "sigma (GeV)", "slope (1/GeV)", "signal", "background"}

type options struct {
	out, device string
	events      int
	seed        uint64
}

func main() {
	log.SetFlags(0)
	var o options
	flag.StringVar(&o.out, "out", "", "write the plot to this PNG `file`")
	flag.StringVar(&o.device, "device", "", "fit on the OpenCL device whose name, vendor, platform or kind contains this `text`")
	flag.IntVar(&o.events, "events", 200_000, "how many events to generate")
	flag.Uint64Var(&o.seed, "seed", 1, "the seed of the sample")
	flag.Parse()
	if flag.NArg() > 0 {
		log.Fatalf("massfit: unexpected argument %q; see -help", flag.Arg(0))
	}
	if err := run(os.Stdout, o); err != nil {
		log.Fatal("massfit: ", err)
	}
}

func run(w io.Writer, o options) (err error) {
	if o.events < 500 || o.events > 1e8 {
		return fmt.Errorf("-events is %d; it must be from 500 to 100000000", o.events)
	}
	n := float64(o.events)
	truth := []float64{91.1876, 1.8, -0.03, 0.7 * n, 0.3 * n}
	masses := generate(truth, o.events, o.seed)

	nll, err := pdf.NewNLL(model, pdf.Events{"mass": masses}, nil)
	if err != nil {
		return err
	}
	eval, where := func(params []float64) (pdf.Result, error) { return nll.Eval(params), nil }, "the CPU"
	if o.device != "" {
		dev, openErr := opencl.Open(opencl.Matching(o.device))
		if openErr != nil {
			return openErr
		}
		defer func() { err = errors.Join(err, dev.Close()) }()
		resident, err := opencl.NewNLL(context.Background(), dev, nll)
		if err != nil {
			return err
		}
		eval, where = resident.Eval, dev.Info().Name
	}

	best, err := minimise(eval, []float64{90, 2.5, -0.01, n / 2, n / 2}, []float64{3, 3, 0.1, n, n}, n)
	if err != nil {
		return err
	}
	text := fmt.Sprintf("%d events on %s: NLL %v after %d evaluations\n\n", o.events, where, best.nll, best.evaluations)
	text += fmt.Sprintf("%-14s %12s   %-10s %10s %6s\n", "", "fitted", "", "generated", "pull")
	for i, name := range names {
		text += fmt.Sprintf("%-14s %12.6g ± %-10.3g %10.6g %6.2f\n", name, best.params[i], best.errors[i], truth[i], (best.params[i]-truth[i])/best.errors[i])
	}
	if _, err := io.WriteString(w, text); err != nil || o.out == "" {
		return err
	}
	return savePlot(o.out, masses, best.params)
}

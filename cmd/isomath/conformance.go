package main

import (
	"errors"
	"fmt"
	"io"
	"math"
	"os"
	"path/filepath"

	"github.com/spf13/cobra"
	"golang.org/x/term"

	"github.com/isomath/isomath/conformance"
	"github.com/isomath/isomath/internal/catalogue"
	"github.com/isomath/isomath/opencl"
)

type conformanceFlags struct {
	out, device         string
	cpuOnly, exhaustive bool
	samples             float64
	seed                uint64
}

func conformanceCommand() *cobra.Command {
	var flags conformanceFlags
	cmd := &cobra.Command{
		Use:   "conformance [flags] [FUNC ...]",
		Short: "Check accuracy and equal bits on the CPU and on every OpenCL device",
		Long: `Check accuracy and equal bits on the CPU and on every OpenCL device.

Each back end is measured against reference values from Arb, and its bits are
compared with those of the portable Go code. The command prints a table, writes
report.json and exits with 1 if a promise is broken.`,
		RunE: flags.run,
	}
	cmd.Flags().StringVar(&flags.out, "out", ".", "write report.json to this `directory`")
	cmd.Flags().StringVar(&flags.device, "device", "", "check only the devices whose name, vendor, platform or kind contains this `text`")
	cmd.Flags().BoolVar(&flags.cpuOnly, "no-opencl", false, "check no OpenCL device")
	cmd.Flags().BoolVar(&flags.exhaustive, "exhaustive", false, "also check all 2³² float32 arguments of each one-argument real function, on the CPU")
	cmd.Flags().Float64Var(&flags.samples, "samples", conformance.DefaultSamples, "compare bits on this `number` of random arguments for each function and type")
	cmd.Flags().Uint64Var(&flags.seed, "seed", 1, "the `seed` of those arguments")
	cmd.MarkFlagsMutuallyExclusive("device", "no-opencl")
	return cmd
}

func (c *conformanceFlags) run(cmd *cobra.Command, names []string) (err error) {
	if _, err := catalogue.Select(names); err != nil {
		return err
	}
	if c.samples < 1 || c.samples > math.MaxInt32 || c.samples != math.Trunc(c.samples) {
		return fmt.Errorf("--samples is %v; it must be a whole number from 1 to %d", c.samples, math.MaxInt32)
	}
	if err := os.MkdirAll(c.out, 0o755); err != nil {
		return fmt.Errorf("--out: %w", err)
	}
	options := conformance.Options{Functions: names, Samples: int(c.samples), Seed: c.seed, Exhaustive: c.exhaustive, Progress: progress(cmd.ErrOrStderr())}
	infos, err := c.devices(cmd.OutOrStdout())
	if err != nil {
		return err
	}
	for _, info := range infos {
		dev, openErr := opencl.Open(opencl.Exactly(info))
		if errors.Is(openErr, opencl.ErrUnsupported) && c.device == "" {
			// It makes no promise, since isomath refuses to run on it.
			cmd.Println("Not checked:", openErr)
			continue
		} else if openErr != nil {
			return openErr
		}
		defer func() { err = errors.Join(err, dev.Close()) }()
		options.Devices = append(options.Devices, dev)
	}

	report, err := conformance.Run(cmd.Context(), options)
	if err != nil {
		return err
	}
	path := filepath.Join(c.out, "report.json")
	if err := errors.Join(report.WriteTable(cmd.OutOrStdout()), report.Save(path)); err != nil {
		return err
	}
	cmd.Println("Wrote", path)
	if !report.Pass {
		return errBroken
	}
	return nil
}

// devices returns those to check. Having none is an error only if the user asked for one.
func (c *conformanceFlags) devices(out io.Writer) ([]opencl.Info, error) {
	if c.cpuOnly {
		return nil, nil
	}
	infos, err := opencl.Find(opencl.Matching(c.device))
	if c.device == "" && noOpenCL(err) {
		_, err = fmt.Fprintln(out, "Checking the CPU only:", err)
	}
	return infos, err
}

// progress returns a function that counts on a terminal, or nil for anything else.
func progress(w io.Writer) func(done, total int) {
	if file, ok := w.(*os.File); !ok || !term.IsTerminal(int(file.Fd())) {
		return nil
	}
	return func(done, total int) {
		text := fmt.Sprintf("checking: %d/%d", done, total)
		if done == total {
			text = ""
		}
		_, _ = fmt.Fprintf(w, "\r%-24s\r", text) // a lost progress line is no reason to stop
	}
}

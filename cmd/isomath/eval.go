package main

import (
	"errors"
	"fmt"
	"io"
	"math/big"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/isomath/isomath/internal/catalogue"
	"github.com/isomath/isomath/internal/numtext"
	"github.com/isomath/isomath/internal/ondevice"
	"github.com/isomath/isomath/internal/registry"
	"github.com/isomath/isomath/opencl"
)

type evalFlags struct{ precision, backend, device string }

func evalCommand() *cobra.Command {
	var flags evalFlags
	cmd := &cobra.Command{
		Use:   "eval [flags] FUNC [ARG ...]",
		Short: "Evaluate a function",
		Long: `Evaluate a function at its arguments, or at each row of standard input.

A row is a line of numbers separated by commas or white space. A complex number
is re,im. Each result is printed on a line of its own, in the shortest form that
reads back exactly. Blank lines and lines that start with "# " are passed over.

With --type f16 the arguments are rounded to float16, the function is computed in
float32, and its result is rounded to the nearest float16.`,
		Example: `  isomath eval j0 -1.5
  isomath eval --type f32 faddeeva 0.5,2
  isomath eval --backend opencl lgamma < arguments.txt`,
		// The flag parser would take -1.5 for a flag, so splitArgs goes first.
		DisableFlagParsing: true,
		RunE:               flags.run,
	}
	cmd.Flags().StringVar(&flags.precision, "type", "f64", "the `precision`: f64, f32 or f16")
	cmd.Flags().StringVar(&flags.backend, "backend", "", "the `form` to run: scalar, slice or opencl (default slice, or opencl with --device)")
	cmd.Flags().StringVar(&flags.device, "device", "", "use the OpenCL device whose name, vendor, platform or kind contains this `text`")
	return cmd
}

// splitArgs separates flags and their values from the rest. Every flag but help is long and takes a value.
func splitArgs(args []string) (flags, rest []string) {
	for i := 0; i < len(args); i++ {
		switch arg := args[i]; {
		case arg == "--":
			return flags, append(rest, args[i+1:]...)
		case arg == "-h" || arg == "--help" || strings.HasPrefix(arg, "--") && (strings.Contains(arg, "=") || i+1 == len(args)):
			flags = append(flags, arg)
		case strings.HasPrefix(arg, "--"):
			flags = append(flags, arg, args[i+1])
			i++
		default:
			rest = append(rest, arg)
		}
	}
	return flags, rest
}

func (e *evalFlags) run(cmd *cobra.Command, args []string) error {
	flags, args := splitArgs(args)
	if err := cmd.Flags().Parse(flags); err != nil {
		return err
	}
	if cmd.Flags().Changed("help") {
		return cmd.Help()
	}
	if len(args) == 0 {
		return errors.New("eval needs a function's name; isomath list shows them")
	}
	l, err := findLayout(args[0])
	if err != nil {
		return err
	}
	switch e.precision {
	case "f64":
		return eval[float64](cmd, *e, l, args[1:])
	case "f32", "f16":
		return eval[float32](cmd, *e, l, args[1:])
	}
	return fmt.Errorf("--type is %q; it must be f64, f32 or f16", e.precision)
}

func eval[T float32 | float64](cmd *cobra.Command, e evalFlags, l *layout, args []string) (err error) {
	f := l.Function
	if !registry.Has[T](f) {
		return fmt.Errorf("%s comes only in f64", f.Name)
	}
	if l.half = e.precision == "f16"; l.half && !survivesNarrowing(f) {
		return fmt.Errorf("%s has no f16 form: its float32 result, rounded to the nearest float16, would be wrong", f.Name)
	}
	var dev *opencl.Device
	switch {
	case e.backend == "opencl" || e.backend == "" && e.device != "":
		if dev, err = opencl.Open(deviceOptions(e.device)...); err != nil {
			return err
		}
		defer func() { err = errors.Join(err, dev.Close()) }()
	case e.backend != "" && e.backend != "slice" && e.backend != "scalar":
		return fmt.Errorf("--backend is %q; it must be scalar, slice or opencl", e.backend)
	case e.device != "":
		return fmt.Errorf("--device needs --backend opencl, not %s", e.backend)
	}
	var run func(dst, x []T) error
	switch {
	case l.list != nil:
		run = listBatch[T](l.list, dev, e.backend == "scalar")
	case dev != nil:
		run = ondevice.Batch[T](dev, f)
	case e.backend == "scalar":
		run = registry.BatchesOf[T](f).Scalar.Try
	default:
		run = registry.BatchesOf[T](f).Slice.Try
	}

	if len(args) == 0 {
		return stream(cmd.InOrStdin(), cmd.OutOrStdout(), l, run)
	}
	x, err := appendRow[T](nil, l, strings.Join(args, " "))
	if err != nil {
		return err
	}
	if len(x) == 0 {
		return fmt.Errorf("%s takes %s, but there is none", f.Name, l.shape())
	}
	text, err := appendResults(nil, l, x, run)
	if err != nil {
		return err
	}
	return writeAll(cmd.OutOrStdout(), text)
}

// survivesNarrowing reports whether f in float32, rounded to the nearest float16, is f in float16.
func survivesNarrowing(f catalogue.Function) bool {
	return f.Bound.Mode == big.ToNearestEven && f.Name != "fma" && f.Name != "nextafter"
}

// appendResults evaluates rows, overwriting them, and appends a line for each.
func appendResults[T float32 | float64](text []byte, l *layout, rows []T, run func(dst, rows []T) error) ([]byte, error) {
	parts := l.Parts()
	size := rowCount(l, rows) * parts
	rows = slices.Grow(rows, max(size-len(rows), 0))
	results := rows[:size]
	if err := run(results, rows); err != nil {
		return text, err
	}
	for i := 0; i < len(results); i += parts {
		if l.half {
			text = numtext.AppendHalf(text, results[i:i+parts])
		} else {
			text = numtext.Append(text, results[i:i+parts])
		}
		text = append(text, '\n')
	}
	return text, nil
}

func writeAll(w io.Writer, text []byte) error {
	_, err := w.Write(text)
	return err
}

package main

import (
	"errors"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/isomath/isomath/opencl"
)

func devicesCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "devices",
		Short: "List the OpenCL devices, the default first",
		Args:  cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			infos, err := opencl.Devices()
			if noOpenCL(err) {
				_, err = fmt.Fprintln(cmd.OutOrStdout(), err)
				return err
			} else if err != nil {
				return err
			}
			rows := []string{"name\tkind\ttypes\tunits\tmemory\tplatform\tdriver"}
			for _, d := range infos {
				var types []string
				if d.Float32 {
					types = append(types, "f32")
				}
				if d.Float64 {
					types = append(types, "f64")
				}
				rows = append(rows, fmt.Sprintf("%q\t%s\t%s\t%d\t%.1f GiB\t%q\t%q",
					d.Name, d.Kind, strings.Join(types, " "), d.ComputeUnits, float64(d.MemoryBytes)/(1<<30), d.Platform, d.Driver))
			}
			return writeTable(cmd.OutOrStdout(), rows)
		},
	}
}

func noOpenCL(err error) bool {
	return errors.Is(err, opencl.ErrNoDriver) || errors.Is(err, opencl.ErrNoDevice)
}

// deviceOptions turns --device into options. With none, opencl.Open goes by the environment.
func deviceOptions(text string) []opencl.Option {
	if text == "" {
		return nil
	}
	return []opencl.Option{opencl.Matching(text)}
}

package main

import (
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/isomath/isomath/internal/catalogue"
)

// goName returns a function's qualified name, or nothing if it has none.
func goName(pkg, name string) string {
	if name == "" {
		return ""
	}
	return pkg + "." + name
}

func listCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "list",
		Short: "List the functions",
		Args:  cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			rows := []string{"name\tGo\tvalue\tdomain\terror below\taliases"}
			for _, f := range catalogue.Functions {
				rows = append(rows, fmt.Sprintf("%s\t%s\t%s\t%s\t%s\t%s",
					f.Name, goName(f.Package, f.GoName), f.Summary, f.Domain(), f.Bound, strings.Join(f.Aliases, " ")))
			}
			for _, s := range lists {
				rows = append(rows, fmt.Sprintf("%s\t%s\t%s\treal %s\t%s\t", s.name, goName("pdf", s.goName), s.summary, s.usage, catalogue.DensityBound))
			}
			return writeTable(cmd.OutOrStdout(), rows)
		},
	}
}

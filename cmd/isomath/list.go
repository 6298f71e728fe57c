package main

import (
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/isomath/isomath/internal/catalogue"
)

func listCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "list",
		Short: "List the functions",
		Args:  cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			rows := []string{"name\tGo\tvalue\tdomain\terror below\taliases"}
			for _, f := range catalogue.Functions {
				rows = append(rows, fmt.Sprintf("%s\t%s.%s\t%s\t%s\t%s\t%s",
					f.Name, f.Package, f.GoName, f.Summary, f.Domain(), f.Bound, strings.Join(f.Aliases, " ")))
			}
			return writeTable(cmd.OutOrStdout(), rows)
		},
	}
}

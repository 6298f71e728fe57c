package main

import (
	"errors"
	"fmt"
	"strings"
	"unicode"

	"github.com/isomath/isomath/internal/catalogue"
	"github.com/isomath/isomath/internal/numtext"
)

// appendRow appends the arguments in one row to x, or nothing if the row is blank or a comment.
//
// Commas, semicolons and white space separate fields. Spreadsheets add quotes
// and empty fields at the end, which are passed over.
func appendRow[T float32 | float64](x []T, f catalogue.Function, row string) ([]T, error) {
	if f.Args() == 1 && row != "" {
		// Nearly every row is one bare number.
		if value, err := numtext.Parse[T](row); err == nil {
			return append(x, value), nil
		}
	}
	row = strings.TrimLeftFunc(row, unicode.IsSpace)
	// The space tells a comment from a spreadsheet's #N/A, which must not pass unnoticed.
	if strings.HasPrefix(row+" ", "# ") {
		return x, nil
	}
	if strings.Contains(row, ";") && strings.Contains(row, ",") {
		return x, explain(errors.New("the row has both commas and semicolons"), row)
	}
	start, count := len(x), 0
	for rest := strings.TrimRightFunc(row, isSeparator); rest != ""; count++ {
		end := strings.IndexFunc(rest, isSeparator)
		if end < 0 {
			end = len(rest)
		}
		field := rest[:end]
		if len(field) >= 2 && field[0] == '"' && field[len(field)-1] == '"' {
			field = field[1 : len(field)-1]
		}
		if field == "" {
			return x[:start], fmt.Errorf("field %d is empty", count+1)
		}
		value, err := numtext.Parse[T](field)
		if err != nil {
			return x[:start], explain(err, row)
		}
		x = append(x, value)
		rest = strings.TrimLeftFunc(rest[end:], unicode.IsSpace)
		if rest != "" && (rest[0] == ',' || rest[0] == ';') {
			rest = strings.TrimLeftFunc(rest[1:], unicode.IsSpace)
		}
	}
	if count != 0 && count != f.Args() {
		err := fmt.Errorf("%s takes %s, not %d", f.Name, rowShape(f), count)
		if count > f.Args() {
			err = explain(err, row)
		}
		return x[:start], err
	}
	return x, nil
}

func isSeparator(r rune) bool { return r == ',' || r == ';' || unicode.IsSpace(r) }

func rowShape(f catalogue.Function) string {
	if f.Complex {
		return "2 numbers (re,im)"
	}
	if len(f.Params) == 0 {
		return "1 number"
	}
	names := "x"
	for _, p := range f.Params {
		names += "," + p.Name
	}
	return fmt.Sprintf("%d numbers (%s)", f.Args(), names)
}

// explain adds the likely cause to the error of a row with a comma between digits.
func explain(err error, row string) error {
	isDigit := func(c byte) bool { return '0' <= c && c <= '9' }
	for i := 1; i+1 < len(row); i++ {
		if row[i] == ',' && isDigit(row[i-1]) && isDigit(row[i+1]) {
			return fmt.Errorf("%w (a comma separates numbers; write decimals with a point and no thousands separator)", err)
		}
	}
	return err
}

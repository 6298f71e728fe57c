package main

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode"

	"github.com/isomath/isomath/internal/catalogue"
	"github.com/isomath/isomath/internal/numtext"
)

// A layout says how the fields of a line become a row of a function's arguments.
type layout struct {
	catalogue.Function
	fields []catalogue.Argument // a complex number is two
	width  int
	// half says that the numbers are float16, held as float32.
	half bool
	// list, if not nil, replaces fields and width.
	list *list
}

func rowCount[T float32 | float64](l *layout, rows []T) int {
	if l.list != nil {
		return len(listRows(rows))
	}
	return len(rows) / l.width
}

func parseField[T float32 | float64](l *layout, field string) (T, error) {
	if l.half {
		x, err := numtext.ParseHalf(field)
		return T(x.Float32()), err
	}
	return numtext.Parse[T](field)
}

func layoutOf(f catalogue.Function) *layout {
	l := &layout{Function: f, fields: f.Arguments(), width: f.Args()}
	if f.Complex {
		l.fields = []catalogue.Argument{{Param: catalogue.Param{Name: "re"}}, {Param: catalogue.Param{Name: "im"}, At: 1}}
	}
	return l
}

// appendRow appends the arguments in one line to x, or nothing if the line is blank or a comment.
func appendRow[T float32 | float64](x []T, l *layout, line string) ([]T, error) {
	if l.list != nil {
		return appendListRow(x, l.list, line)
	}
	if l.width == 1 && line != "" {
		// Nearly every line is one bare number.
		if value, err := parseField[T](l, line); err == nil {
			return append(x, value), nil
		}
	}
	start := len(x)
	x = slices.Grow(x, l.width)
	row := x[start : start+l.width]
	count, err := eachField(line, func(i int, field string) error {
		if i < len(l.fields) && l.fields[i].Integer {
			words, err := numtext.ParseInteger[T](field)
			copy(row[l.fields[i].At:], words)
			return err
		}
		value, err := parseField[T](l, field)
		if i < len(l.fields) {
			row[l.fields[i].At] = value
		}
		return err
	})
	switch {
	case err != nil || count == 0:
		return x, err
	case count == len(l.fields)-1 && l.fields[count].Default != 0:
		row[l.fields[count].At] = T(l.fields[count].Default)
		fallthrough
	case count == len(l.fields):
		return x[:start+l.width], nil
	}
	if err = fmt.Errorf("%s takes %s, not %d", l.Name, l.shape(), count); count > len(l.fields) {
		err = explain(err, line)
	}
	return x, err
}

// appendNumbers appends all the numbers in one line to x.
func appendNumbers[T float32 | float64](x []T, line string) ([]T, error) {
	more := x
	if _, err := eachField(line, func(_ int, field string) error {
		value, err := numtext.Parse[T](field)
		more = append(more, value)
		return err
	}); err != nil {
		return x, err
	}
	return more, nil
}

// eachField visits the fields of a line and counts them. A blank line or a comment has none.
//
// Commas, semicolons and white space separate fields. Spreadsheets add quotes
// and empty fields at the end, which are passed over.
func eachField(line string, visit func(i int, field string) error) (count int, err error) {
	line = strings.TrimLeftFunc(line, unicode.IsSpace)
	// The space tells a comment from a spreadsheet's #N/A, which must not pass unnoticed.
	if line == "#" || strings.HasPrefix(line, "# ") {
		return 0, nil
	}
	if strings.Contains(line, ";") && strings.Contains(line, ",") {
		return 0, explain(errors.New("the row has both commas and semicolons"), line)
	}
	for rest := strings.TrimRightFunc(line, isSeparator); rest != ""; count++ {
		end := strings.IndexFunc(rest, isSeparator)
		if end < 0 {
			end = len(rest)
		}
		field := rest[:end]
		if len(field) >= 2 && field[0] == '"' && field[len(field)-1] == '"' {
			field = field[1 : len(field)-1]
		}
		if field == "" {
			return 0, fmt.Errorf("field %d is empty", count+1)
		}
		if err := visit(count, field); err != nil {
			return 0, explain(err, line)
		}
		rest = strings.TrimLeftFunc(rest[end:], unicode.IsSpace)
		if rest != "" && (rest[0] == ',' || rest[0] == ';') {
			rest = strings.TrimLeftFunc(rest[1:], unicode.IsSpace)
		}
	}
	return count, nil
}

func isSeparator(r rune) bool { return r == ',' || r == ';' || unicode.IsSpace(r) }

func (l *layout) shape() string {
	if l.list != nil {
		return l.list.usage
	}
	if len(l.fields) == 1 {
		return "1 number"
	}
	var names []string
	for _, field := range l.fields {
		names = append(names, field.Name)
	}
	return fmt.Sprintf("%d numbers (%s)", len(names), strings.Join(names, ","))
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

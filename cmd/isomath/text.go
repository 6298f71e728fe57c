package main

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"iter"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/spf13/cobra"
	encoding "golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// decoded returns in as UTF-8, going by its byte order mark if it has one.
func decoded(in io.Reader) io.Reader {
	// The decoder waits for three bytes, which would hold back the answer to a first row such as "1".
	buffered := bufio.NewReader(in)
	if first, _ := buffered.Peek(1); len(first) == 1 && first[0] < utf8.RuneSelf {
		return buffered
	}
	return transform.NewReader(buffered, encoding.BOMOverride(transform.Nop))
}

// readText returns the text of a file, or of standard input for "-".
func readText(cmd *cobra.Command, path string) (text string, err error) {
	const limit = 64 << 20
	in := cmd.InOrStdin()
	if path != "-" {
		file, err := os.Open(path)
		if err != nil {
			return "", err
		}
		defer file.Close() //nolint:errcheck // it is only read
		in = file
	}
	content, err := io.ReadAll(io.LimitReader(decoded(in), limit+1))
	if len(content) > limit {
		return "", fmt.Errorf("%s is longer than the limit of %d MiB", path, limit>>20)
	}
	return string(content), err
}

// nameOf returns what a message or a report calls the file at a path of [readText].
func nameOf(path string) string {
	if path == "-" {
		return "standard input"
	}
	return filepath.Base(path)
}

// linesOf yields the lines of text without their ends, which are LF, CRLF or CR.
func linesOf(text string) iter.Seq[string] {
	return func(yield func(string) bool) {
		for line := range strings.Lines(strings.ReplaceAll(strings.ReplaceAll(text, "\r\n", "\n"), "\r", "\n")) {
			if !yield(strings.TrimSuffix(line, "\n")) {
				return
			}
		}
	}
}

// appendFields appends the fields of a line. A blank line or a comment has none.
//
// Commas, semicolons and white space separate fields. Spreadsheets add quotes
// and empty fields at the end, which are passed over.
func appendFields(fields []string, line string) ([]string, error) {
	rest := skipSpace(line)
	// The space tells a comment from a spreadsheet's #N/A, which must not pass unnoticed.
	if rest == "#" || strings.HasPrefix(rest, "# ") {
		return fields, nil
	}
	var mark byte // the row's comma or semicolon
	for rest != "" {
		end := fieldEnd(rest)
		field := rest[:end]
		if end > 2 && field[0] == '"' && field[end-1] == '"' {
			field = field[1 : end-1]
		}
		fields, rest = append(fields, field), skipSpace(rest[end:])
		if rest != "" && (rest[0] == ',' || rest[0] == ';') {
			if mark != 0 && mark != rest[0] {
				return fields[:0], explain(errors.New("the row has both commas and semicolons"), line)
			}
			mark, rest = rest[0], skipSpace(rest[1:])
		}
	}
	for len(fields) > 0 && fields[len(fields)-1] == "" {
		fields = fields[:len(fields)-1]
	}
	for i, field := range fields {
		// A row of "" alone is how pandas writes a missing value, and is no blank line.
		if field == "" || field == `""` {
			return fields[:0], fmt.Errorf("field %d is empty", i+1)
		}
	}
	return fields, nil
}

func isSeparator(r rune) bool { return r == ',' || r == ';' || unicode.IsSpace(r) }

// inField marks the ASCII characters that separate nothing. Going by it takes a third of the time of decoding runes.
var inField = func() (table [256]bool) {
	for c := range rune(utf8.RuneSelf) {
		table[c] = !isSeparator(c)
	}
	return table
}()

// fieldEnd returns the index of the first separator in text, or its length.
func fieldEnd(text string) int {
	i := 0
	for i < len(text) && inField[text[i]] {
		i++
	}
	if i == len(text) || text[i] < utf8.RuneSelf {
		return i
	}
	if more := strings.IndexFunc(text[i:], isSeparator); more >= 0 {
		return i + more
	}
	return len(text)
}

func skipSpace(text string) string {
	if text == "" || text[0] > ' ' && text[0] < utf8.RuneSelf {
		return text
	}
	return strings.TrimLeftFunc(text, unicode.IsSpace)
}

var (
	commaInDigits = regexp.MustCompile(`\d,\d`)
	// commaNumber matches a word such as -1,5 or 1,234.5.
	commaNumber = regexp.MustCompile(`^[-+−]?\d+,(\d+|\d{3}\.\d*)([eE][-+]?\d+)?$`)
)

// explain adds the likely cause to the error of a line with a comma between digits.
func explain(err error, line string) error {
	if commaInDigits.MatchString(line) {
		return fmt.Errorf("%w (a comma separates numbers; write decimals with a point and no thousands separator)", err)
	}
	return err
}

// explainField is explain for a field that is no number. A comma is the cause only if it has cut a quoted number in two.
func explainField(err error, field, line string) error {
	if strings.HasPrefix(field, `"`) {
		return explain(err, line)
	}
	return err
}

// checkCommas refuses a line such as "0,5 1,25". Where a row may have more or fewer numbers, their count does not give that away.
func checkCommas(line string) error {
	if strings.IndexByte(line, ',') < 0 || strings.IndexByte(line, ' ') < 0 && strings.IndexByte(line, '\t') < 0 {
		return nil
	}
	for word := range strings.FieldsSeq(line) {
		// Most words of a line such as "1, 2, 3" end in their comma, and are spared the pattern.
		if at := strings.IndexByte(word, ','); at >= 0 && at < len(word)-1 && word != strings.TrimSpace(line) && commaNumber.MatchString(word) {
			return explain(fmt.Errorf("%.40q may be one number or two", word), line)
		}
	}
	return nil
}

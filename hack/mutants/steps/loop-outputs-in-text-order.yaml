fault: A loop's outputs are sorted by node name, so item 10 comes before item 2.
rule: STEPS-10
edits:
  - in: engine/internal/core/loops
    replace: return index(a) - index(b)
    with: return strings.Compare(strconv.Itoa(index(a)), strconv.Itoa(index(b)))

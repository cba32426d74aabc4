# The real marks. Run it from the Actions tab of this repository, which must be private.
name: Grade
on: workflow_dispatch
permissions:
  contents: read
concurrency: grade
jobs:
  grade:
    if: github.event.repository.private
    runs-on: ubuntu-24.04
    timeout-minutes: 120
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - uses: actions/setup-python@v7
        with:
          python-version: "@PYTHON@"
      - name: Install
        run: python .github/mazegrade/install.py
      - name: Clone the students' repositories
        run: python .github/mazegrade/clone.py students.txt submissions
        env:
          STUDENTS_TOKEN: ${{ secrets.STUDENTS_TOKEN }} # may read the students' repositories
      - name: Grade
        run: python -P -m grader grade submissions --course . --out results
        env:
          PYTHONPATH: .github/mazegrade
          MAZEGRADE_SECRET: ${{ secrets.MAZEGRADE_SECRET }} # if unset, course.toml's is used
      - uses: actions/upload-artifact@v7
        if: always()
        with:
          name: results
          path: results

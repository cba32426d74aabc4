# Checks every push on the public cases. The score is provisional.
check:
  image: python:@PYTHON@-slim
  timeout: 10m
  script:
    - python check.py --also junit=report.xml
  artifacts:
    when: always
    reports:
      junit: report.xml

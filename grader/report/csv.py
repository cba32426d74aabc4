from .data import Value as Value
from .data import to_csv

write = to_csv

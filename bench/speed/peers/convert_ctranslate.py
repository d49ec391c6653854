"""Usage: convert_ctranslate.py CHECKPOINT OUT"""
import sys

from ctranslate2.converters import TransformersConverter

TransformersConverter(sys.argv[1]).convert(sys.argv[2], quantization="int8", force=True)

import type { Pin } from './pin.ts';

export const writerModel = 'HuggingFaceTB/SmolLM3-3B';
export const reconstructorModel = 'facebook/bart-base';
export const checkerModel = 'MoritzLaurer/DeBERTa-v3-base-mnli-fever-anli';
export const paperModel = 'facebook/bart-large-cnn';
export const encoderModel = 'sentence-transformers/all-MiniLM-L6-v2';

/** The exact files that minuta is trained and measured with. Every hash is a SHA-256. */
export const knownModels: ReadonlyMap<string, Pin> = new Map(
  Object.entries({
    [writerModel]: {
      commit: 'fcdab600285a1a9288ed2b08a38e2499bb9cca79',
      files: [
        { name: 'config.json', size: 1_915, hash: 'c72b1031274ff4626e434d0019e88e95a767460135db9ee492eb80652b786af1' },
        {
          name: 'generation_config.json',
          size: 182,
          hash: '3458d62b3f9654f4bbe285223b0f4e5a1e67cae61c92bb6aeaadf04468bf9e01',
        },
        {
          name: 'tokenizer.json',
          size: 17_208_819,
          hash: '7b6a500b662a34eb3f0374db856ba4ad7de4c81040571d78dc0d357238930005',
        },
        {
          name: 'tokenizer_config.json',
          size: 50_387,
          hash: '59a64b39f05ee0acf7479bbccf99a44d9e481c1a4a494eb03838ae3c35eb29be',
        },
        {
          name: 'chat_template.jinja',
          size: 5_572,
          hash: 'a67c8ce5792ac7cabbdd2c00d55bcea8e5f634408502ac27473e5a02366cab39',
        },
        {
          name: 'model-00001-of-00002.safetensors',
          size: 4_966_315_264,
          hash: 'e5eed4113a925264c33e3cdf76cd9f547c06a207ef2270914a7274a2bf685ffd',
        },
        {
          name: 'model-00002-of-00002.safetensors',
          size: 1_183_919_744,
          hash: '6c3ad90646457295723e4da5ee8afac47006e20407b122df5174693dd8d68a43',
        },
        {
          name: 'model.safetensors.index.json',
          size: 26_899,
          hash: 'e3a7254c086c4a78f95ad5864f435d165ffed1ed8998326ce5107b4423c15b76',
        },
      ],
    },
    [reconstructorModel]: {
      commit: 'aadd2ab0ae0c8268c7c9693540e9904811f36177',
      files: [
        { name: 'config.json', size: 1_716, hash: 'c4022c931216afcb778991477332e5312aca8be478027ee3a8bf34b7004c44e2' },
        {
          name: 'tokenizer.json',
          size: 1_355_863,
          hash: '847bbeab6174d66a88898f729d52fa8d355fafe1bea101cf960dd404581df70e',
        },
        {
          name: 'model.safetensors',
          size: 557_709_915,
          hash: '1bd3ac8e5b3ac71c77cf18fbcd8b113e0bfceced94c5cfbbb9a2b4bb4781190b',
        },
      ],
    },
    [checkerModel]: {
      commit: '6f5cf0a2b59cabb106aca4c287eed12e357e90eb',
      files: [
        { name: 'config.json', size: 1_090, hash: 'a6c616d6dabeacf90fd0e776c741d3f0f30a05533ccf0bd3b5b62e94cfaa8d57' },
        {
          name: 'model.safetensors',
          size: 368_877_646,
          hash: '06d6fd89edd4f97816831626daafbdb0b029cf63bae8edc0bccab1d64e2e7707',
        },
        {
          name: 'tokenizer.json',
          size: 8_656_646,
          hash: '05402ffae6dd382a8491b1d29bfc139bec5d332662e86a026f433ce54c25c202',
        },
      ],
    },
    [encoderModel]: {
      commit: '1110a243fdf4706b3f48f1d95db1a4f5529b4d41',
      files: [
        { name: 'config.json', size: 612, hash: '953f9c0d463486b10a6871cc2fd59f223b2c70184f49815e7efbcab5d8908b41' },
        {
          name: 'tokenizer.json',
          size: 466_247,
          hash: 'be50c3628f2bf5bb5e3a7f17b1f74611b2561a3a27eeab05e5aa30f411572037',
        },
        {
          name: 'model.safetensors',
          size: 90_868_376,
          hash: '53aa51172d142c89d9012cce15ae4d6cc0ca6895895114379cacb4fab128d9db',
        },
      ],
    },
    'sentence-transformers/all-roberta-large-v1': {
      commit: 'cf74d8acd4f198de950bf004b262e6accfed5d2c',
      files: [
        { name: 'config.json', size: 650, hash: '46ec095fd384ac352e2a58609f234834afc7e88e196149d9a5124651dd550424' },
        {
          name: 'tokenizer.json',
          size: 1_356_047,
          hash: '7a6751507c44ab383cc8ba8ab97cd857d35025ff1b29162b1690cc5e0c6030e9',
        },
        {
          name: 'model.safetensors',
          size: 1_421_488_104,
          hash: '8d01238e458e40095fb242e75dfc2fa18ff14f6825d7e8e065dc9de414010743',
        },
      ],
    },
    [paperModel]: {
      commit: '37f520fa929c961707657b28798b30c003dd100b',
      files: [
        { name: 'config.json', size: 1_585, hash: 'c6cb642aec929b65f514ee0ec7c04f9de19f705c143491577ecd8b7cc923c6ed' },
        {
          name: 'generation_config.json',
          size: 363,
          hash: '4897361917410254e3132e8fe7786d37f3ef7cff54a650845c1147c2450a790f',
        },
        {
          name: 'tokenizer.json',
          size: 1_355_863,
          hash: '847bbeab6174d66a88898f729d52fa8d355fafe1bea101cf960dd404581df70e',
        },
        {
          name: 'model.safetensors',
          size: 1_625_222_120,
          hash: '40041830399afb5348525ef8354b007ecec4286fdf3524f7e6b54377e17096cb',
        },
      ],
    },
    'HuggingFaceTB/SmolLM2-135M-Instruct': {
      commit: '12fd25f77366fa6b3b4b768ec3050bf629380bac',
      files: [
        { name: 'config.json', size: 861, hash: '8eb740e8bbe4cff95ea7b4588d17a2432deb16e8075bc5828ff7ba9be94d982a' },
        {
          name: 'generation_config.json',
          size: 132,
          hash: '87b916edaaab66b3899b9d0dd0752727dff6666686da0504d89ae0a6e055a013',
        },
        {
          name: 'tokenizer.json',
          size: 2_104_556,
          hash: '9ca9acddb6525a194ec8ac7a87f24fbba7232a9a15ffa1af0c1224fcd888e47c',
        },
        {
          name: 'tokenizer_config.json',
          size: 3_764,
          hash: '4ec77d44f62efeb38d7e044a1db318f6a939438425312dfa333b8382dbad98df',
        },
        {
          name: 'model.safetensors',
          size: 269_060_552,
          hash: '5af571cbf074e6d21a03528d2330792e532ca608f24ac70a143f6b369968ab8c',
        },
      ],
    },
  }),
);

// Names reach hashes, and scenes are read on machines that have no Unicode library, so the pairs are listed here.
#include "scene/accents.hpp"

#include <algorithm>
#include <array>
#include <optional>

#include "scene/encoding.hpp"

namespace pawl::scene {
namespace {

struct Accent {
  char32_t mark;
  /// Each letter that takes it, followed by the character that the two make.
  std::u16string_view pairs;
};

constexpr auto accents = std::to_array<Accent>({
    {0x0300, u"AÀEÈIÌOÒUÙaàeèiìoòuùÜǛüǜNǸnǹЕЀИЍеѐиѝĒḔēḕŌṐōṑWẀwẁÂẦâầĂẰăằÊỀêềÔỒôồƠỜơờƯỪưừYỲyỳ"},
    {0x0301,
     u"AÁEÉIÍOÓUÚYÝaáeéiíoóuúyýCĆcćLĹlĺNŃnńRŔrŕSŚsśZŹzźÜǗüǘGǴgǵÅǺåǻÆǼæǽØǾøǿΑΆΕΈΗΉΙΊΟΌΥΎΩΏϊΐαάεέηήιίϋΰοόυύωώ"
     u"ϒϓГЃКЌгѓкќÇḈçḉĒḖēḗÏḮïḯKḰkḱMḾmḿÕṌõṍŌṒōṓPṔpṕŨṸũṹWẂwẃÂẤâấĂẮăắÊẾêếÔỐôốƠỚơớƯỨưứ"},
    {0x0302, u"AÂEÊIÎOÔUÛaâeêiîoôuûCĈcĉGĜgĝHĤhĥJĴjĵSŜsŝWŴwŵYŶyŷZẐzẑẠẬạậẸỆẹệỌỘọộ"},
    {0x0303, u"AÃNÑOÕaãnñoõIĨiĩUŨuũVṼvṽÂẪâẫĂẴăẵEẼeẽÊỄêễÔỖôỗƠỠơỡƯỮưữYỸyỹ"},
    {0x0304, u"AĀaāEĒeēIĪiīOŌoōUŪuūÜǕüǖÄǞäǟȦǠȧǡÆǢæǣǪǬǫǭÖȪöȫÕȬõȭȮȰȯȱYȲyȳИӢиӣУӮуӯGḠgḡḶḸḷḹṚṜṛṝ"},
    {0x0306, u"AĂaăEĔeĕGĞgğIĬiĭOŎoŏUŬuŭУЎИЙийуўЖӁжӂАӐаӑЕӖеӗȨḜȩḝẠẶạặ"},
    {0x0307, u"CĊcċEĖeėGĠgġIİZŻzżAȦaȧOȮoȯBḂbḃDḊdḋFḞfḟHḢhḣMṀmṁNṄnṅPṖpṗRṘrṙSṠsṡŚṤśṥŠṦšṧṢṨṣṩTṪtṫWẆwẇXẊxẋYẎyẏſẛ"},
    {0x0308,
     u"AÄEËIÏOÖUÜaäeëiïoöuüyÿYŸΙΪΥΫιϊυϋϒϔЕЁІЇеёіїАӒаӓӘӚәӛЖӜжӝЗӞзӟИӤиӥОӦоӧӨӪөӫЭӬэӭУӰуӱЧӴчӵЫӸыӹHḦhḧÕṎõṏŪṺūṻWẄ"
     u"wẅXẌxẍtẗ"},
    {0x0309, u"AẢaảÂẨâẩĂẲăẳEẺeẻÊỂêểIỈiỉOỎoỏÔỔôổƠỞơởUỦuủƯỬưửYỶyỷ"},
    {0x030a, u"AÅaåUŮuůwẘyẙ"},
    {0x030b, u"OŐoőUŰuűУӲуӳ"},
    {0x030c, u"CČcčDĎdďEĚeěLĽlľNŇnňRŘrřSŠsšTŤtťZŽzžAǍaǎIǏiǐOǑoǒUǓuǔÜǙüǚGǦgǧKǨkǩƷǮʒǯjǰHȞhȟ"},
    {0x030f, u"AȀaȁEȄeȅIȈiȉOȌoȍRȐrȑUȔuȕѴѶѵѷ"},
    {0x0311, u"AȂaȃEȆeȇIȊiȋOȎoȏRȒrȓUȖuȗ"},
    {0x031b, u"OƠoơUƯuư"},
    {0x0323, u"BḄbḅDḌdḍHḤhḥKḲkḳLḶlḷMṂmṃNṆnṇRṚrṛSṢsṣTṬtṭVṾvṿWẈwẉZẒzẓAẠaạEẸeẹIỊiịOỌoọƠỢơợUỤuụƯỰưựYỴyỵ"},
    {0x0324, u"UṲuṳ"},
    {0x0325, u"AḀaḁ"},
    {0x0326, u"SȘsșTȚtț"},
    {0x0327, u"CÇcçGĢgģKĶkķLĻlļNŅnņRŖrŗSŞsşTŢtţEȨeȩDḐdḑHḨhḩ"},
    {0x0328, u"AĄaąEĘeęIĮiįUŲuųOǪoǫ"},
    {0x032d, u"DḒdḓEḘeḙLḼlḽNṊnṋTṰtṱUṶuṷ"},
    {0x032e, u"HḪhḫ"},
    {0x0330, u"EḚeḛIḬiḭUṴuṵ"},
    {0x0331, u"BḆbḇDḎdḏKḴkḵLḺlḻNṈnṉRṞrṟTṮtṯZẔzẕhẖ"},
    {0x3099,
     u"かがきぎくぐけげこごさざしじすずせぜそぞただちぢつづてでとどはばひびふぶへべほぼうゔゝゞカガキギ"
     u"クグケゲコゴサザシジスズセゼソゾタダチヂツヅテデトドハバヒビフブヘベホボウヴワヷヰヸヱヹヲヺヽヾ"},
    {0x309a, u"はぱひぴふぷへぺほぽハパヒピフプヘペホポ"},
});

/// Its syllables are numbered by leading consonant, then by vowel, then by final consonant or none.
std::optional<char32_t> hangul_of(char32_t first, char32_t second) {
  constexpr char32_t first_lead = 0x1100;
  constexpr char32_t first_vowel = 0x1161;
  constexpr char32_t no_final = 0x11a7;
  constexpr char32_t first_syllable = 0xac00;
  constexpr char32_t leads = 19;
  constexpr char32_t vowels = 21;
  constexpr char32_t finals = 28;
  if (first - first_lead < leads && second - first_vowel < vowels) {
    return first_syllable + ((first - first_lead) * vowels + second - first_vowel) * finals;
  }
  const char32_t syllable = first - first_syllable;
  const bool is_open = syllable < leads * vowels * finals && syllable % finals == 0;
  return is_open && second > no_final && second < no_final + finals ? std::optional<char32_t>(first + second - no_final)
                                                                    : std::nullopt;
}

std::optional<char32_t> joined(char32_t letter, char32_t mark) {
  const auto accent = std::ranges::find(accents, mark, &Accent::mark);
  if (accent == accents.end()) {
    return hangul_of(letter, mark);
  }
  for (std::size_t place = 0; place < accent->pairs.size(); place += 2) {
    if (char32_t{accent->pairs[place]} == letter) {
      return char32_t{accent->pairs[place + 1]};
    }
  }
  return std::nullopt;
}

}  // namespace

std::string composed(std::string_view text) {
  if (std::ranges::all_of(text, [](char byte) { return static_cast<unsigned char>(byte) < 0x80; })) {
    return std::string(text);
  }
  std::string result;
  char32_t letter = take_utf8(text);
  while (!text.empty()) {
    const char32_t next = take_utf8(text);
    const std::optional<char32_t> both = joined(letter, next);
    if (!both) {
      append_utf8(result, letter);
    }
    letter = both.value_or(next);
  }
  append_utf8(result, letter);
  return result;
}

}  // namespace pawl::scene

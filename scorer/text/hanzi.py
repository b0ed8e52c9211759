"""Simplified and traditional forms of the characters that words and names use."""

_PAIRS = """
万萬 东東 发發 饼餅 条條 兰蘭 红紅 财財 荣榮 点點 铳銃 庄莊 亲親 闲閒 杠槓 开開 岭嶺 抢搶 捞撈 鱼魚 听聽 满滿
贯貫 宝寶 悬懸 赏賞 里裏 场場 双雙 龙龍 绝絕 张張 门門 断斷 风風 对對 带帶 气氣 顺順 两兩 纯純 国國 无無 绿綠
头頭 莲蓮 灯燈 单單 骑騎 夹夾 飘飄 华華 鸡雞 响響 罗羅 汉漢 买買 马馬 连連 会會 节節 于於 齐齊 边邊 钓釣 将將
归歸 组組 过過 标標 众眾 长長 乡鄉 尔爾 滨濱 凤鳳 联聯 赛賽 锦錦 欧歐 则則 规規 进進 后後 织織 钱錢 幺么 冲沖
应應 结結 杯盃 协協 报報 筹籌 码碼 诈詐 销銷 帮幫 记記 战戰 湾灣 独獨 枪槍 环環 呖嚦 见見 凑湊 细細 旧舊 间間 顶頂
与與 个個 为為 从從 们們 几幾 刚剛 叶葉 吗嗎 员員 广廣 当當 拦攔 换換 数數 时時 杂雜 来來 没沒 猪豬 种種 积積
税稅 给給 补補 计計 说說 贴貼 赔賠 赢贏 转轉 输輸 还還 这這 迟遲 选選 钩鉤 闷悶 陈陳 黄黃 扫掃 账賬
负負 继繼 着著 现現 终終 绩績 处處 让讓 复復 编編 辑輯 费費 烧燒 仪儀 价價 鸟鳥 奖獎 罚罰 舍捨 托託
"""
# Japanese forms and variants, which are read but never written
_OTHER_FORMS = (
    "発发 満满 裡里 衝冲 閑闲 飜翻 絶绝 鷄鸡 麼幺 衆众 臺台 枱台 檯台 隻只 鈎钩 爲为 対对 聴听 戦战 "
    "盤盘 鋪铺 總总 僅仅 擊击 摳抠 摟搂 勝胜 償偿 調调 塊块 餘余 別别 颳刮 彎弯 續续 錯错 兒儿 癩癞 賴赖 "
    "閉闭 車车 髮发 貳贰 叄叁 陸陆 鳴鸣 喫吃 囉啰 喲哟 夠够 達达 該该 許许"
)

_TO_TRADITIONAL = {ord(pair[0]): pair[1] for pair in _PAIRS.split()}
_TO_SIMPLIFIED = {ord(full): chr(simple) for simple, full in _TO_TRADITIONAL.items()} | {
    ord(pair[0]): pair[1] for pair in _OTHER_FORMS.split()
}


def traditional(text: str) -> str:
    return text.translate(_TO_TRADITIONAL)


def simplified(text: str) -> str:
    return text.translate(_TO_SIMPLIFIED)
